const MONTH = '(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';

/** What a spreadsheet would run, or turn into a number, a date or a truth value. */
const MISREAD = [
  /^[\t\r\n']/,
  /^\s*[=+\-@＝＋－＠]/,
  /^(?=.*\d)[\d\s.,:/()%$€£e+-]+([ap]m\s*)?$/is,
  new RegExp(`^(?=.*\\d)[\\d\\s,/-]*${MONTH}[\\d\\s,/-]*$`, 'is'),
  /^\s*(true|false)\s*$/i,
];

/** From twelve digits on, Excel shows a number as 1.23E+11. */
const SHOWN_AS_GIVEN = /^(0|[1-9]\d{0,10})$/;

/** Text that a spreadsheet would not show as it is gets an apostrophe in front; taking one off gives it back. */
export const spreadsheetText = (text: string): string =>
  MISREAD.some((pattern) => pattern.test(text)) && !SHOWN_AS_GIVEN.test(text) ? `'${text}` : text;
