# The test of preserve_none and preserve_most against Clang.  docs/conventions.md is its manual.

TEST_PACKAGES += clang-19 clang-22 lld-19

.PHONY: check-conventions

check-conventions: $(PLUGIN) ## call random signatures from our code to Clang's and back
	@$(TOOL)/check-conventions $(ARGS)
