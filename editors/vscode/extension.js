// Starts `ttt lsp`. Everything that the editor shows, colours included, comes from that server.
const { execFile } = require("node:child_process");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

/** Why the server cannot start, or null. Given no input, it only checks that it is installed. */
function obstacle(command, options) {
  return new Promise((resolve) => {
    const child = execFile(command, ["lsp"], options, (error, _, complaint) => {
      if (!error) resolve(null);
      else if (error.code === "ENOENT") resolve(`${command} was not found. Set ttt.path to the program's full path.`);
      else resolve(complaint.trim() || `${command} cannot be started: ${error.message}`);
    });
    child.stdin?.end();
  });
}

async function restart(context) {
  await deactivate();
  const command = vscode.workspace.getConfiguration("ttt").get("path") || "ttt";
  // Windows looks for a program in the working folder first, so that is not the user's folder.
  const options = { cwd: context.extensionPath };
  const problem = await obstacle(command, options);
  if (problem) {
    vscode.window.showErrorMessage(problem, "Open settings").then((chosen) => {
      if (chosen) vscode.commands.executeCommand("workbench.action.openSettings", "@id:ttt.path");
    });
    return;
  }
  client = new LanguageClient("ttt", "tttlang", { command, args: ["lsp"], options }, {
    documentSelector: [{ language: "ttt" }],
  });
  await client.start();
}

function activate(context) {
  // One start at a time, however fast the setting changes.
  let latest = Promise.resolve();
  const start = () => (latest = latest.then(() => restart(context)).catch(console.error));
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ttt.path") && start()),
  );
  return start();
}

async function deactivate() {
  const running = client;
  client = undefined;
  await running?.dispose();
}

module.exports = { activate, deactivate };
