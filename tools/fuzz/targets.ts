// One function for each parser. It takes any bytes, and may throw an `InputError` or a `UsageError`.
export { readCodeObject as elf, readContainer as host, readContainer as bundle } from './binaries.ts';
export { readDescriptor as descriptor } from './descriptors.ts';
export { readListing as listing, readName as demangler, readSource as source, readXml as xml } from './texts.ts';
