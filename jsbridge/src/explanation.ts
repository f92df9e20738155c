/** A stretch of the input or of the translation, in UTF-16 code units, as `String.slice` takes it. */
export interface Span {
  start: number;
  end: number;
}

export interface Alternative {
  text: string;
  score: number;
  features: Record<string, number>;
}

/** A word of the translation, and the words of the input that it comes from. */
export interface Link {
  source: Span;
  target: Span;
}

/** A rule that was used, with those that fill its gaps. */
export interface Derivation {
  rule: string;
  kind: 'rule' | 'glue' | 'swap' | 'copy' | 'guess' | 'glossary' | 'memory';
  score: number;
  source: Span;
  /** One for each fragment that it writes. A span is empty if none of its words is in the translation. */
  target: Span[];
  /** It writes several fragments, which other words may part. */
  discontiguous?: true;
  /** The words that it reads, in that order, if the model reorders its source. */
  words?: Span[];
  children: Derivation[];
}

/** A phrase of a sentence or, without children, a word as the text spells it. */
export interface TreeNode {
  label: string;
  span: Span;
  /** It is the root of one of the several fragments that a rule wrote. */
  discontiguous?: true;
  children: TreeNode[];
}

export interface ExplainedSentence {
  source: Span;
  target: Span;
  score: number;
  /** Distinct, and best first: the first is the translation. */
  alternatives: Alternative[];
  alignment: Link[];
  derivation: Derivation;
  /** What the rules' trees add up to, if the model has them. */
  sourceTree?: TreeNode;
  targetTree?: TreeNode;
  /** Both, in brackets, with ` ||| ` between them. */
  trees?: string;
}

export interface Explanation {
  translation: string;
  sentences: ExplainedSentence[];
  /** The weight of each feature. */
  weights: Record<string, number>;
}
