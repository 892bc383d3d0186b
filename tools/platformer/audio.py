"""The sounds and the tune: one function for each, named like its file."""

import music
from sounds import after, encode, notes, rumble, tone, wav

# Each bar's root and third, in semitones above the A at 55 Hz, and its eight quavers, above middle C.
BARS = [
    (3, 4, "4 . 7 9 7 . 4 2"),
    (0, 3, "0 . 4 . 9 . . 7"),
    (-4, 4, "9 . 12 9 7 . 5 4"),
    (-2, 4, "2 . 7 . 2 . . ."),
    (3, 4, "4 . 7 9 12 . 14 16"),
    (0, 3, "12 . 9 . 4 . 7 9"),
    (-2, 4, "7 . 11 14 11 . 7 2"),
    (3, 4, "4 2 0 . 0 . . ."),
]


def tune() -> bytes:
    samples = [0.0] * (len(BARS) * music.BAR)

    def add(step: int, *note: float) -> None:
        # What rings on past the end sounds at the start, so that the loop has no seam.
        for index, sample in enumerate(music.note(*note), step * music.STEP):
            samples[index % len(samples)] += sample

    for bar, (root, third, melody) in enumerate(BARS):
        for beat, pitch in enumerate(melody.split()):
            step = bar * 16 + beat * 2
            if pitch != ".":
                add(step, 39 + int(pitch), 5, 0.25, 1.1)
            if beat % 2 == 0:
                add(step, 12 + root + (0, 7)[beat // 2 % 2], 3, 0.33, 1.5)
            else:
                for interval in (third, 7):
                    add(step, 24 + root + interval, 2, 0.09, 0.8)
    return encode(samples, music.RATE)


def jump() -> bytes:
    return wav(tone(0.14, 280, 720, 2))


def coin() -> bytes:
    return wav(*notes(0.06, 1047, 1568))


def stomp() -> bytes:
    return wav(rumble(0.1, 0.3), tone(0.16, 420, 90, 3))


def boing() -> bytes:
    return wav(tone(0.35, 110, 620, 2), after(0.05, tone(0.3, 165, 930)))


def hurt() -> bytes:
    return wav(rumble(0.25, 0.4), tone(0.5, 560, 70, 4))


def flag() -> bytes:
    return wav(*notes(0.07, 523, 659, 784, 1047))


def fanfare() -> bytes:
    return wav(*notes(0.13, 392, 523, 659, 784, 659, 784, 1047), after(0.78, tone(0.8, 523, 523, 2)))


ALL = [tune, jump, coin, stomp, boing, hurt, flag, fanfare]
