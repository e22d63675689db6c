"""Jupyter's own conformance tests, with every sample that applies. The kernel has no pager."""

import unittest

import jupyter_kernel_test


class TrelliumKernel(jupyter_kernel_test.KernelTests):
    kernel_name = "trellium"
    language_name = "typescript"
    file_extension = ".ts"
    code_hello_world = 'console.log("hello, world")'
    code_stderr = 'console.error("oops")'
    completion_samples = [{"text": "Math.hyp", "matches": {"hypot"}}]
    complete_code_samples = ["1", "const x = 2;", "function f() { return 1 }"]
    incomplete_code_samples = ["function f() {", "const x = [1,"]
    invalid_code_samples = ["const = 1 )"]
    code_generate_error = 'throw new Error("oops")'
    code_execute_result = [{"code": "6 * 7", "result": "42"}, {"code": "[1, 2]", "result": "[ 1, 2 ]"}]
    code_display_data = [{"code": 'import { show } from "trellium"; show([{ a: 1 }])', "mime": "text/html"}]
    code_history_pattern = "6 ? 7"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "parseInt"
    code_clear_output = 'import { clearOutput } from "trellium"; clearOutput()'


if __name__ == "__main__":
    unittest.main()
