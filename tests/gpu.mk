TEXTBOOK_CODE = $(patsubst %,$(BUILD)/generated/%.inc,$(wildcard tests/textbook/*.comp))
$(BUILD)/tests/textbook/race.o: | $(TEXTBOOK_CODE)

.PHONY: bench-textbook
bench-textbook: $(BUILD)/tests/textbook/race ## time the GPU engine against a textbook cell list
	@$<

$(BUILD)/tests/gpu/test_limits: TEST_LDFLAGS = $(call wrap,vkCreateShaderModule \
	vkCreateDescriptorSetLayout vkCreatePipelineLayout vkCreateComputePipelines vkCmdDispatch \
	vkCmdDispatchIndirect vkCmdFillBuffer vkCreateDevice vkGetPhysicalDeviceProperties \
	vkWaitForFences)
