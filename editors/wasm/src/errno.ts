// WASI's numbers for the errors that a host meets.
const NUMBERS: Record<string, number> = {
  EACCES: 2,
  EAGAIN: 6,
  EBADF: 8,
  EBUSY: 10,
  EDQUOT: 19,
  EEXIST: 20,
  EFBIG: 22,
  EINVAL: 28,
  EIO: 29,
  EISDIR: 31,
  ELOOP: 32,
  EMFILE: 33,
  ENAMETOOLONG: 37,
  ENOENT: 44,
  ENOMEM: 48,
  ENOSPC: 51,
  ENOSYS: 52,
  ENOTDIR: 54,
  EPERM: 63,
  EPIPE: 64,
  EROFS: 69,
  ESPIPE: 70,
  ESRCH: 71,
};
const UNKNOWN_FAILURE = 29;

export const errnoNamed = (name: string): number => NUMBERS[name] ?? UNKNOWN_FAILURE;

export function codeOf(error: unknown): string | undefined {
  const code = (error as { code?: unknown } | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** Anything but an error of the system is thrown on. */
export function errnoOf(error: unknown): number {
  const code = codeOf(error);
  if (!code) throw error;
  return errnoNamed(code);
}
