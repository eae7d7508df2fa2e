import { constants } from "node:os";

const { ENOSYS, EPERM } = constants.errno;

type ByArchitecture = [x64: number, arm64: number];
type Instruction = [code: number, ifTrue: number, ifFalse: number, value: number];

const MISSING_CALLS: Record<string, ByArchitecture> = {
  // The filter cannot read clone3's flags. Without it, the C library uses clone.
  clone3: [435, 435],
  // Memory that no process is charged for.
  memfd_create: [319, 279],
  memfd_secret: [447, 447],
  shmget: [29, 194],
  msgget: [68, 186],
  semget: [64, 190],
  // The keyring is the server's.
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  // Ways into the first process, whose death ends the rest.
  ptrace: [101, 117],
  process_vm_writev: [311, 271],
  pidfd_getfd: [438, 438],
  // Much of the kernel, and of no use to a script.
  syslog: [103, 116],
  bpf: [321, 280],
  perf_event_open: [298, 241],
  userfaultfd: [323, 282],
  io_uring_setup: [425, 425],
};
const CLONE: ByArchitecture = [56, 220];
const UNSHARE: ByArchitecture = [272, 97];
const SOCKET: ByArchitecture = [41, 198];
const AUDIT_ARCH: ByArchitecture = [0xc000003e, 0xc00000b7];
export const ARCHITECTURES = ["x64", "arm64"];

const CLONE_NEWUSER = 0x10000000;
const X32_CALL = 0x40000000;
// Reaches the hypervisor from any network namespace.
const AF_VSOCK = 40;

const [EQUALS, AT_LEAST, HAS_BITS] = [0x15, 0x35, 0x45] as const;
const [NUMBER, ARCH, FIRST_ARGUMENT] = [0, 4, 16] as const;
const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const fail = (errno: number): Instruction => [0x06, 0, 0, 0x50000 + errno];
const ALLOW: Instruction = [0x06, 0, 0, 0x7fff0000];
const when = (test: number, value: number, then: Instruction[]): Instruction[] => [
  [test, 0, then.length, value],
  ...then,
];

/** A seccomp program in classic BPF, as `bwrap --seccomp` reads it. */
export function systemCallFilter(): Buffer {
  const arch = process.arch === "x64" ? 0 : 1;
  const refuseArgument = (call: ByArchitecture, test: number, value: number) =>
    when(EQUALS, call[arch], [load(FIRST_ARGUMENT), ...when(test, value, [fail(EPERM)]), ALLOW]);
  const instructions = [
    load(ARCH),
    ...when(EQUALS, AUDIT_ARCH[arch], [
      load(NUMBER),
      ...when(AT_LEAST, X32_CALL, [fail(ENOSYS)]),
      ...Object.values(MISSING_CALLS).flatMap((call) => when(EQUALS, call[arch], [fail(ENOSYS)])),
      ...refuseArgument(CLONE, HAS_BITS, CLONE_NEWUSER),
      ...refuseArgument(UNSHARE, HAS_BITS, CLONE_NEWUSER),
      ...refuseArgument(SOCKET, EQUALS, AF_VSOCK),
      ALLOW,
    ]),
    fail(ENOSYS),
  ];
  const program = Buffer.alloc(instructions.length * 8);
  instructions.forEach(([code, ifTrue, ifFalse, value], index) => {
    program.writeUInt16LE(code, index * 8);
    program.set([ifTrue, ifFalse], index * 8 + 2);
    program.writeUInt32LE(value, index * 8 + 4);
  });
  return program;
}
