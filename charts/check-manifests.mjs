// Checks each manifest on the standard input against the schema of its kind.
import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { parseAllDocuments } from "yaml";

const manifests = parseAllDocuments(await text(process.stdin), { version: "1.1" }).map((document) => document.toJS());
assert.notEqual(manifests.length, 0, "There are no manifests.");
for (const manifest of manifests) {
  const models = await import(`kubernetes-models/${manifest.apiVersion}/${manifest.kind}`);
  new models[manifest.kind](manifest).validate();
  console.log(`${manifest.kind} ${manifest.metadata.name} is valid`);
}
