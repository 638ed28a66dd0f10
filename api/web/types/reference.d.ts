// As much of OpenAPI as the reference reads.

interface Shape {
  $ref?: string;
  type?: string;
  description?: string;
  const?: unknown;
  enum?: unknown[];
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
  additionalProperties?: Shape | boolean;
  contentSchema?: Shape;
  anyOf?: Shape[];
  oneOf?: Shape[];
  [limit: string]: unknown;
}

interface Payload {
  $ref?: string;
  description?: string;
  content?: Record<
    string,
    { schema?: Shape; examples?: Record<string, { summary?: string; value: unknown }> }
  >;
}

interface Parameter {
  name: string;
  in: "path" | "query" | "header";
  required?: boolean;
  description?: string;
  schema: Shape;
}

interface Operation {
  operationId?: string;
  tags?: string[];
  summary: string;
  description?: string;
  security?: Record<string, unknown>[];
  parameters?: Parameter[];
  requestBody?: Payload;
  responses: Record<string, Payload>;
}

interface Route extends Operation {
  method: string;
  path: string;
}

interface Contract {
  info: { title: string; version: string; description: string };
  tags: { name: string }[];
  paths: Record<string, Record<string, Operation>>;
  webhooks: Record<string, Record<string, Operation>>;
  components: {
    schemas: Record<string, Shape>;
    responses: Record<string, Payload>;
    securitySchemes: Record<string, { description: string }>;
  };
}
