import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { launch } from './support/browser.js';
import { html, openPage, publish } from './support/pages.js';
import { native } from './support/project.js';
import { serve } from './support/server.js';

const browser = await launch();
const host = await serve();
after(() => Promise.all([browser.close(), host.close()]));
publish(host, {
  'page.html': html('', '<link rel="stylesheet" href="page.css">'),
  'page.css': '.flex { display: flex } .lines { white-space: pre-wrap }',
});
const page = await openPage(browser, host);
const english = (text) => native(text);

/** Runs `script` on a body, and stops the translation that it left in `shown`. */
async function on(body, script, argument) {
  await page.evaluate((body) => {
    document.body.innerHTML = body;
    asked.length = 0;
  }, body);
  try {
    return await page.evaluate(script, argument);
  } finally {
    await page.evaluate(() => globalThis.shown?.restore());
    assert.deepEqual(page.errors.splice(0), []);
  }
}

/** The text of each child of the body once translated. Restoring must give back the same nodes and markup. */
async function textsOf(body) {
  const { texts, exact } = await on(body, async () => {
    const nodes = (node) => [node, ...[...node.childNodes].flatMap(nodes)];
    const [before, markup] = [nodes(document), document.documentElement.outerHTML];
    const parents = before.map((node) => node.parentNode);
    globalThis.shown = await translatePage(document.body, translator);
    const texts = [...document.body.children].map((child) => child.textContent);
    const kept = before.every((node, i) => node.parentNode === parents[i]);
    shown.restore();
    const same = nodes(document).every((node, i) => node === before[i]);
    return { texts, exact: [kept, same, markup === document.documentElement.outerHTML] };
  });
  assert.deepEqual(exact, [true, true, true]);
  return texts;
}

test('a sentence is translated whole across its tags, and its elements follow their words', async () => {
  const body = '<p>Compré una <a href="#camisa">camisa</a> <b>roja</b> ayer.</p><p><i>Camisa</i> roja</p>';
  assert.deepEqual(await textsOf(body), [english('Compré una camisa roja ayer.'), english('Camisa roja')]);
  const seen = await on(body, async () => {
    let clicks = 0;
    $('a').addEventListener('click', () => clicks++);
    $('a').focus();
    globalThis.shown = await translatePage(document.body, translator);
    $('a').click();
    return [$('b').textContent, $('a').textContent, clicks, document.activeElement === $('a')];
  });
  assert.deepEqual(seen, ['red', 'shirt', 1, true]);
});

test('text stays text, and line ends stay where they show', async () => {
  const [escaped, lines] = await textsOf(
    '<p>La casa &lt;img src=x&gt; &amp;amp; &lt;br&gt; &lt;/span&gt; 25&nbsp;km</p><p class=lines>La casa\n\n  El perro</p>',
  );
  assert.match(escaped, /house <img src=x> &amp; <br> <\/span> 25\u00a0km$/);
  assert.equal(lines, english('La casa\n\n  El perro'));
});

test('the items of a menu are translated one by one', async () => {
  const texts = await textsOf(
    '<p><a>casa</a> | <a>blanco</a></p><p class=flex><b>casa</b> <b>blanco</b></p><p><b>casa</b><b>blanco</b></p>',
  );
  const items = [english('casa'), english('blanco')];
  assert.deepEqual(texts, [items.join(' | '), items.join(' '), items.join('')]);
});

test('what is marked, code, editable or in another language stays', async () => {
  const kept = [
    '<p translate=NO>La casa</p>',
    '<p class="a notranslate"><b>La casa</b></p>',
    '<pre>La casa</pre>',
    '<p><code>La casa</code></p>',
    '<div contenteditable><p translate=yes>La casa</p></div>',
    '<textarea>La casa</textarea>',
    '<p lang=it>La casa</p>',
    '<script type=text/plain>La casa</script>',
  ];
  assert.deepEqual(await textsOf(kept.join('')), Array(kept.length).fill('La casa'));
  const [inline, nested] = await textsOf(
    '<p>El perro vive en <b translate=no>La Casa Verde</b>.</p><div translate=no>La casa <b translate=yes>El perro</b></div>',
  );
  assert.match(inline, /dog .* La Casa Verde\.$/);
  assert.equal(nested, `La casa ${english('El perro')}`);
});

test('labels, the title and lang are translated, and a form sends what it did', async () => {
  const body = `<form lang=es-MX><img alt="La casa" title="La casa"><textarea name=t placeholder="La casa">casa</textarea>
    <input name=i value=casa aria-label="La casa"><input type=submit name=s value=casa><input type=reset value="La casa">
    <select name=o><option> La  casa </option></select></form>`;
  const seen = await on(body, async () => {
    globalThis.shown = await translatePage(document.body, translator);
    const { alt, title } = $('img');
    const labels = [alt, title, $('textarea').placeholder, $('input').ariaLabel, $('[type=reset]').value];
    return {
      labels: [...labels, $('option').label, document.title],
      langs: [document.documentElement.lang, $('form').lang],
      form: `${new URLSearchParams(new FormData($('form'), $('[type=submit]')))}`,
    };
  });
  const labels = Array(7).fill(english('La casa'));
  assert.deepEqual(seen, { labels, langs: ['en', 'en'], form: 't=casa&i=casa&s=casa&o=La+casa' });
  await textsOf(body);
});

test('changes are followed, each text once, and restoring shows the latest', async () => {
  const body = '<p id=a>El perro</p><p id=b title="El perro">El <b>perro</b></p><p id=c>El perro</p>';
  const seen = await on(body, async () => {
    const { body } = document;
    globalThis.shown = await translatePage(body, translator);
    asked.length = 0;
    $('#a').firstChild.data = $('#b').title = 'El gato';
    $('b').textContent = 'libro';
    $('#c').className = 'notranslate';
    body.insertAdjacentHTML('beforeend', '<p id=d>El gato</p>');
    await until(() => [$('#a').textContent, $('#b').title, $('#d').textContent].every((s) => /cat/.test(s)));
    await until(() => /book/.test($('b').textContent));
    const removed = body.removeChild($('#d'));
    await translator.translate('');
    const seen = [asked.length, removed.textContent, $('#c').textContent];
    shown.restore();
    return [...seen, body.innerHTML];
  });
  const latest =
    '<p id="a">El gato</p><p id="b" title="El gato">El <b>libro</b></p><p id="c" class="notranslate">El perro</p>';
  assert.deepEqual(seen, [2, 'El gato', 'El perro', latest]);
});

test('open shadow roots are followed, late ones too, unless their host says no', async () => {
  const seen = await on(
    '<div id=a></div><div id=b translate=no></div><div id=c></div><x-late></x-late>',
    async () => {
      const { attachShadow } = Element.prototype;
      const fill = (host) =>
        Object.assign(host.attachShadow({ mode: 'open' }), { innerHTML: '<p>El perro</p>' });
      const roots = [fill($('#a')), fill($('#b'))];
      globalThis.shown = await translatePage(document.body, translator);
      roots.push(fill($('#c')));
      customElements.define(
        'x-late',
        class extends HTMLElement {
          root = roots.push(fill(this));
        },
      );
      roots[0].append('El gato');
      await until(() => /cat/.test(roots[0].textContent));
      const texts = () => roots.map((root) => root.firstChild.textContent);
      const translated = texts();
      shown.restore();
      return [translated, texts(), Element.prototype.attachShadow === attachShadow];
    },
  );
  const dog = english('El perro');
  assert.deepEqual(seen, [[dog, 'El perro', dog, dog], Array(4).fill('El perro'), true]);
});

const long = Array.from({ length: 400 }, (_, i) => `<p>La casa ${i} es grande y tiene una puerta.</p>`).join(
  '',
);

test('what is on screen goes first', async () => {
  const first = await on(long, async () => {
    document.body.children[300].scrollIntoView();
    globalThis.shown = await translatePage(document.body, translator);
    return asked.slice(0, 5);
  });
  assert.ok(
    first.some((text) => text.includes(' 301 ')),
    `${first}`,
  );
});

test('an abort or a failure stops the work and leaves the page as it was', async () => {
  const seen = await on(long, async () => {
    const outcomes = [];
    for (const failure of ['AbortError', 'RangeError']) {
      const before = document.documentElement.outerHTML;
      const controller = new AbortController();
      let calls = 0;
      async function translateAll(texts, options) {
        if (++calls === 4 && failure === 'RangeError') throw new RangeError('failed');
        if (calls === 4) controller.abort();
        return translator.translateAll(texts, options);
      }
      const failing = { sourceLanguage: 'es', targetLanguage: 'en', translateAll };
      const error = await translatePage(document.body, failing, controller).catch((error) => error);
      await translator.translate('');
      outcomes.push([error.name, calls, document.documentElement.outerHTML === before]);
    }
    return outcomes;
  });
  assert.deepEqual(seen, [
    ['AbortError', 4, true],
    ['RangeError', 4, true],
  ]);
});

test('neither twenty translations nor what the app removes stay in memory', async () => {
  await on(long, async () => {
    globalThis.gone = [];
    for (let round = 0; round < 20; round++) {
      globalThis.shown?.restore();
      const client = { sourceLanguage: 'es', targetLanguage: 'en', translateAll: async (all) => all };
      globalThis.shown = await translatePage(document.body, client);
      if (round < 19) gone.push(new WeakRef(client));
    }
  });
  await page.evaluate(async () => {
    globalThis.shown = await translatePage(document.body, translator);
    gone.push(...[...document.body.children].map((child) => new WeakRef(child)));
    document.body.replaceChildren();
    await new Promise(requestAnimationFrame);
  });
  await page.requestGC();
  const kept = await page.evaluate(() => gone.filter((reference) => reference.deref()).length);
  await page.evaluate(() => shown.restore());
  assert.equal(kept, 0);
});

test('a second translation takes over from the first', async () => {
  const seen = await on('<p>El perro</p>', async () => {
    const first = await translatePage(document.body, translator);
    globalThis.shown = await translatePage($('p'), translator);
    first.restore();
    return [asked.filter((text) => /dog/.test(text)), $('p').textContent, document.documentElement.lang];
  });
  assert.deepEqual(seen, [[], english('El perro'), 'es']);
});

test('under random edits, with every sentence reversed, the page agrees with an untranslated twin', async () => {
  const mismatch = await on('<p id=page>a </p>', async () => {
    let seed = 1;
    const random = (n) => {
      seed = (seed * 48271) % 2147483647;
      return seed % n;
    };
    function mirror(source) {
      const open = [];
      const tokens = source.match(/<[^>]+>|\w+/g).map((token) => {
        if (token[0] !== '<') return `${token.toUpperCase()} `;
        if (token[1] === '/') return open.pop();
        open.push(token);
        return '</span>';
      });
      return tokens.reverse().join('');
    }
    const mirroring = {
      sourceLanguage: 'es',
      targetLanguage: 'es',
      translateAll: async (all) => all.map(mirror),
    };
    const words = (node) => node.textContent.match(/\w+/g);
    for (let round = 0; round < 60; round++) {
      $('#page').textContent = 'a ';
      // Like a framework, the edits know only their own nodes: each is a pair, in the page and in the twin.
      const root = [$('#page'), $('#page').cloneNode(true)];
      const pairs = [];
      globalThis.shown = await translatePage(root[0], mirroring);
      for (let step = 0; step < 40; step++) {
        const fresh = random(2) ? new Text(`w${step} `) : document.createElement('b');
        const pair = [fresh, fresh.cloneNode()];
        const live = pairs.filter(([node]) => node.isConnected);
        const target = live[random(live.length + 1)];
        const kind = random(8);
        for (const side of [0, 1]) {
          const node = target?.[side];
          if (!node) root[side].append(pair[side]);
          else if (kind === 0) node.remove();
          else if (kind === 1) node.replaceWith(pair[side]);
          else if (kind === 2) node.parentNode.appendChild(node);
          else if (kind < 5) node.parentNode.insertBefore(pair[side], node);
          else if (node.nodeType === 3) node.data = `v${step} `;
          else node.append(pair[side]);
        }
        pairs.push(pair);
        for (let turn = 0; turn < 20; turn++) await null;
        const expected = words(root[1]).reverse().join().toUpperCase();
        if (`${words(root[0])}` !== expected) return [root[0].innerHTML, expected];
      }
      shown.restore();
      if (!root[0].isEqualNode(root[1])) return root.map((node) => node.outerHTML);
    }
  });
  assert.equal(mismatch, undefined);
});
