// Prints the schemas of the OpenAPI document as TypeScript, for api/web/types/openapi.d.ts.

import { readFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const { openapi, info, components } = JSON.parse(
  readFileSync(new URL("../../openapi/openapi.json", import.meta.url)),
);
const types = await openapiTS(
  { openapi, info, components: { schemas: components.schemas } },
  { defaultNonNullable: false },
);

console.log("// Generated from openapi/openapi.json by `make page-types`. Do not edit.\n");
process.stdout.write(astToString(types, { formatOptions: { removeComments: true } }));
