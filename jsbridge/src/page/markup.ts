// The little HTML that goes to the translator and comes back: text, and tags that carry a number.

/** Text, or the element of a given number with its content. */
export type Answer = string | { id: number; content: Answer[] };

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\xa0' };

/** Where line ends show, they travel as a `<br>` with no number. */
export function encode(text: string, keepLines: boolean): string {
  const html = text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return keepLines ? html.replaceAll('\n', '<br>') : html;
}

export const decode = (html: string) =>
  html.replaceAll('<br>', '\n').replace(/&(\w+);/g, (entity, name) => ENTITIES[name] ?? entity);

/** Reads an answer with no help from the browser's parser, so that it can never become markup. */
export function parse(html: string): Answer[] {
  const top: Answer[] = [];
  const open = [top];
  html.split(/(<\w+ id=\d+[^>]*>|<\/\w+>)/).forEach((token, index) => {
    const siblings = open.at(-1) ?? top;
    if (index % 2 === 0) {
      if (token) siblings.push(decode(token));
    } else if (token[1] === '/') open.pop();
    else {
      const content: Answer[] = [];
      siblings.push({ id: Number(/=(\d+)/.exec(token)?.[1]), content });
      if (!/^<(img|br) /.test(token)) open.push(content);
    }
  });
  return top;
}

export const wordsOf = (answer: Answer): string =>
  typeof answer === 'string' ? answer : answer.content.map(wordsOf).join('');
