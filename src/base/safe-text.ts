import { hexDigits } from './hex.ts';
import { MAX_FILE_NAME_PART } from './limits.ts';
import { utf8Bytes } from './output.ts';

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it looks for
const CONTROLS = /[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;

const hexOf = (character: string): string => hexDigits(character.charCodeAt(0));

/** Text from a file, with everything that could move the cursor or reorder a line written as an escape. */
export function terminalSafe(text: string): string {
  return text.replace(CONTROLS, (character) => {
    const code = hexOf(character);
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, '0')}`;
  });
}

/** A value as JSON that is as safe. `JSON.stringify` escapes only the controls below the space. */
export function safeJson(value: unknown): string {
  return JSON.stringify(value).replace(CONTROLS, (character) => `\\u${hexOf(character).padStart(4, '0')}`);
}

/** Text from a file as part of a file name on any platform: it cannot leave its folder or hide the file. */
export function fileNameSafe(text: string): string {
  return text.slice(0, MAX_FILE_NAME_PART).replace(/^\.|\.$|[^\w.+-]/g, '_');
}

/** Source that is echoed. Its tabs and line ends stay, and other controls become escapes that a string reads back. */
export function linesSafe(text: string): string {
  return text.replace(CONTROLS, (character) =>
    '\t\n'.includes(character)
      ? character
      : Array.from(utf8Bytes(character), (byte) => `\\${byte.toString(8).padStart(3, '0')}`).join(''),
  );
}
