-- The game itself, which knows nothing of the network.
local rules = { WIDTH = 800, HEIGHT = 450, PADDLE_X = { 30, 770 }, PADDLE_HEIGHT = 80, RADIUS = 8 }

local PADDLE_SPEED, BALL_SPEED = 360, 320

local function clamp(value, low, high) return math.max(low, math.min(high, value)) end

local function serve(match, towards)
  match.ball = { x = rules.WIDTH / 2, y = rules.HEIGHT / 2, dx = towards == 1 and -BALL_SPEED or BALL_SPEED, dy = 90 }
end

function rules.new_match()
  local match = { sides = { { y = rules.HEIGHT / 2, score = 0 }, { y = rules.HEIGHT / 2, score = 0 } } }
  serve(match, 1)
  return match
end

---A player may claim any direction, so it is held to what a key can do.
function rules.steer(match, side, direction, dt)
  local paddle, half = match.sides[side], rules.PADDLE_HEIGHT / 2
  paddle.y = clamp(paddle.y + clamp(direction, -1, 1) * PADDLE_SPEED * dt, half, rules.HEIGHT - half)
end

function rules.move_ball(match, dt)
  local ball = match.ball
  local side, before = ball.dx < 0 and 1 or 2, ball.x
  ball.x, ball.y = ball.x + ball.dx * dt, ball.y + ball.dy * dt
  if ball.y < rules.RADIUS then ball.dy = math.abs(ball.dy) end
  if ball.y > rules.HEIGHT - rules.RADIUS then ball.dy = -math.abs(ball.dy) end

  local line, offset = rules.PADDLE_X[side], ball.y - match.sides[side].y
  if (before - line) * (ball.x - line) <= 0 and math.abs(offset) < rules.PADDLE_HEIGHT / 2 + rules.RADIUS then
    ball.dx, ball.dy = -ball.dx * 1.05, offset * 5
  elseif ball.x < 0 or ball.x > rules.WIDTH then
    local winner = match.sides[3 - side]
    winner.score = winner.score + 1
    serve(match, side)
  end
end

return rules
