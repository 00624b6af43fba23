// Prints what Khronos's validator finds in a .glb file, and exits 1 on an error or a warning.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(process.argv[2])));
console.log(JSON.stringify({ ...issues, messages: issues.messages.slice(0, 10) }));
process.exit(issues.numErrors + issues.numWarnings > 0 ? 1 : 0);
