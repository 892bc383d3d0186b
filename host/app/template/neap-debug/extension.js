// VS Code attaches only to types of debugger that an extension declares. This one finds the running game.
const fs = require("fs");
const path = require("path");
const vscode = require("vscode");

function withPortAndToken(_folder, configuration) {
  if (configuration.port && configuration.token) return configuration;
  try {
    const note = fs.readFileSync(path.join(configuration.root, ".neap", "debug.json"), "utf8");
    return { ...JSON.parse(note), ...configuration };
  } catch {
    throw new Error("Start the game first, with `neap run --debug 0`.");
  }
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("neap", {
      resolveDebugConfigurationWithSubstitutedVariables: withPortAndToken,
    }),
    vscode.debug.registerDebugAdapterDescriptorFactory("neap", {
      createDebugAdapterDescriptor: (session) => new vscode.DebugAdapterServer(session.configuration.port, "127.0.0.1"),
    }),
  );
};
