// The OpenAPI document, and its references to its own parts.

/** @type {Contract} */
export const contract = await (await fetch("/openapi.json")).json();

/** @param {string} ref */
export function nameIn(ref) {
  return ref.slice(ref.lastIndexOf("/") + 1);
}

/** @param {Shape} shape */
export function resolved(shape) {
  return shape.$ref ? contract.components.schemas[nameIn(shape.$ref)] : shape;
}

/**
 * @param {Contract["paths"]} paths
 * @returns {Route[]}
 */
export function routesOf(paths) {
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      ...operation,
      path,
      method: method.toUpperCase(),
    })),
  );
}
