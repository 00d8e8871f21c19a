const TOKEN = /"(?:[^"\\]+|\\.)*"|[{[]\s*[}\]]|[{}[\],:]|\s+/g;

/** Changes only the white space between tokens. Parsing would round long numbers and reorder numeric keys. */
export function indentJson(json: string): string {
  let depth = 0;
  const newLine = (change = 0) => `\n${'  '.repeat((depth += change))}`;
  return json.replace(TOKEN, (token) => {
    if (token.startsWith('"')) return token;
    if (token === '{' || token === '[') return token + newLine(1);
    if (token === '}' || token === ']') return newLine(-1) + token;
    if (token === ',') return token + newLine();
    return token === ':' ? ': ' : token.replace(/\s/g, '');
  });
}
