import { win32 } from 'node:path';

/** Windows has these in every folder, and Node would make files of them that other programs cannot delete. */
const WINDOWS_DEVICE = /^(nul|con|prn|aux|com[1-9]|lpt[1-9]):?$/i;
const WINDOWS_DEVICES_FOLDER = '\\\\.\\';

/** The path by which to open a device or named pipe of Windows, if `path` names one. */
export function windowsDevice(path: string): string | undefined {
  if (path.toLowerCase().startsWith(`${WINDOWS_DEVICES_FOLDER}pipe\\`)) return path;
  const name = WINDOWS_DEVICE.exec(win32.basename(path.replace(WINDOWS_DEVICES_FOLDER, '')))?.[1];
  return name && WINDOWS_DEVICES_FOLDER + name;
}
