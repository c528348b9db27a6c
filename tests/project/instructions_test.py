"""Outside the kernels' own namespaces, no function may need more than any x86-64 processor has."""

import os
import re
import subprocess

WIDE = re.compile(r":\t(v[a-z0-9]+|k[a-z]+|andn|bextr|bls[a-z]+|bzhi|lzcnt|mulx|pdep|pext|rorx|s[ah][lr]x) ")


def test_only_the_kernels_for_avx_use_it():
    command = [
        os.environ["CRUMPLE_OBJDUMP"],
        "--disassemble",
        "--no-show-raw-insn",
        *os.environ["CRUMPLE_LAYERS"].split(":"),
    ]
    functions = re.split(r"^[0-9a-f]+ <(.+)>:$", subprocess.check_output(command, text=True), flags=re.MULTILINE)
    wide = {name for name, code in zip(functions[1::2], functions[2::2], strict=True) if WIDE.search(code)}
    assert any("N_AVX2" in name for name in wide)
    assert [name for name in wide if "N_AVX" not in name] == []
