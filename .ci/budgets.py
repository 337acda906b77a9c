"""Measures what a function costs on thumbv6m, and fails if it is over budget.

Usage: budgets.py NAME MAX_FLASH MAX_STACK WITH_LOOKUP WITHOUT_LOOKUP [SOURCE]

The programs are two builds of one probe, and SOURCE is the robots.txt that it compiles, if any.
"""

import re
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

ENTRY = "measured"
# The one function that the product calls through a pointer.
INDIRECT = "by_tries"


@dataclass
class Function:
    frame: int = 0
    callees: set[str] = field(default_factory=set)
    unbounded: list[str] = field(default_factory=list)


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def flash_and_ram(program: str) -> tuple[int, int]:
    text, data, bss = map(int, output("llvm-size", program).splitlines()[1].split()[:3])
    return text, data + bss


def read_functions(program: str) -> dict[str, Function]:
    """Adds up every push in a function, so a frame is never underestimated."""
    functions: dict[str, Function] = {}
    name, last_constant = "", -1
    listing = output("llvm-objdump", "-d", "--no-show-raw-insn", program)
    words = {
        int(address, 16): int.from_bytes(bytes.fromhex(value), "big", signed=True)
        for address, value in re.findall(r"^ *(\w+):.*\.word\t0x(\w{8})", listing, re.MULTILINE)
    }
    for line in listing.splitlines():
        if label := re.fullmatch(r"[0-9a-f]+ <([^$].*)>:", line):
            name = label[1]
            functions[name] = Function()
        elif pushed := re.search(r"\tpush\t\{(.*)\}", line):
            functions[name].frame += 4 * len(pushed[1].split(","))
        elif reserved := re.search(r"\tsub\tsp, #(\w+)", line):
            functions[name].frame += int(reserved[1], 0)
        elif jump := re.search(r"\t(b\w*)\t0x\w+ <([^$][^+>]*)>", line):
            if jump[2] != name or jump[1] == "bl":
                functions[name].callees.add(jump[2])
        elif constant := re.search(r"\tldr\tr6, \[pc.*@ 0x(\w+)", line):
            last_constant = int(constant[1], 16)
        elif re.search(r"\tadd\tsp, r6", line):
            # A large frame has its negative size in a constant, and `mov sp, r6` undoes it.
            functions[name].frame += max(0, -words[last_constant])
        elif re.search(r"\tblx\t", line):
            functions[name].callees.update(re.findall(rf"^\w+ <(.*{INDIRECT}.*)>:", listing, re.MULTILINE))
        elif re.search(r"\t(bx\tr|(add|mov)\tsp, r(?!6))", line):
            functions[name].unbounded.append(line)
    return functions


def deepest_stack(functions: dict[str, Function], name: str, callers: list[str]) -> int:
    """The bound holds for any table, because it follows every call that the code has."""
    function = functions[name]
    if name in callers or function.unbounded:
        sys.exit(f"the stack of {name} has no bound: {function.unbounded or 'it recurses'}")
    below = (deepest_stack(functions, callee, [*callers, name]) for callee in function.callees)
    return function.frame + max(below, default=0)


def main(name: str, max_flash: str, max_stack: str, program: str, baseline: str, source: str = "") -> None:
    flash, ram = (a - b for a, b in zip(flash_and_ram(program), flash_and_ram(baseline)))
    functions = read_functions(program)
    stack = deepest_stack(functions, ENTRY, [])
    print(f"{name}: {flash} bytes of flash, {ram} of static RAM, {stack} of stack")
    if not (0 < flash <= int(max_flash) and ram == 0 and 0 < stack <= int(max_stack)):
        sys.exit(f"the budget is {max_flash} bytes of flash, no RAM and {max_stack} of stack")
    # An innocent copy can link it, and its 1.3 KB fit in the room of a budget.
    if any("memmove" in function for function in functions):
        sys.exit("memmove is linked")

    if not source:
        return
    binary = Path(program).read_bytes()
    if b"RDFA" not in binary:
        sys.exit("the table is not in the binary")
    if leaked := [line for line in Path(source).read_bytes().splitlines() if line and line in binary]:
        sys.exit(f"the source is in the binary: {leaked}")


if __name__ == "__main__":
    main(*sys.argv[1:])
