/* Each fuzz_NAME.c here is a libFuzzer harness, which starts from the files in seeds/NAME. */
#pragma once

#include <glib.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The name of a file in memory that holds the bytes, until the next call. */
const char *fuzz_file(const void *bytes, size_t size);
