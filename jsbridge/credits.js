// The page that the switch links to: what a model was trained on, and its licence.
const names = new Intl.DisplayNames('en', { type: 'language' });
const text = (value) => String(value).replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** It has no styles or scripts, so that any site's policy allows it. */
export function creditsPage({ from, to, licence, credits }) {
  const title = `Credits of the ${names.of(from)} to ${names.of(to)} model`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${text(title)}</title>
<main>
<h1>${text(title)}</h1>
<p>Treeling translates on your own device, and sends the text nowhere. It is a machine, and makes mistakes.</p>
<p>The model's licence is ${text(licence)}. It was learnt from these works:</p>
<ul>
${credits.map((work) => `<li><p>${text(work.credit)}<br>Licence: ${text(work.licence)}</p></li>`).join('\n')}
</ul>
</main>
</html>
`;
}
