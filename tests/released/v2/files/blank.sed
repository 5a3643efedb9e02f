# Empties the JSON values that are wording for people, or that differ from run to run.
s/"(message|help|result|fault|reason|found_in)": "([^"\\]|\\.)*"/"\1": ""/g
s/"notes": \[("([^"\\]|\\.)*"(, )?)*\]/"notes": []/
s/"(mean|longest|seconds|nodes|depth)": [0-9.e-]+/"\1": 0/g
