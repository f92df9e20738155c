export const languages = {
  es: {
    name: 'Spanish',
    prompt: 'Escribe aquí…',
    examples: [
      '¿Dónde está la estación?',
      'El perro abrió la puerta.',
      'Mi hermana vive en Madrid desde 2019.',
    ],
  },
  en: {
    name: 'English',
    prompt: 'Type here…',
    examples: ['Where is the station?', 'The dog opened the door.', 'I would like a cup of coffee, please.'],
  },
};

export type Language = keyof typeof languages;
