/* Runs one set of tests against every engine. */
#pragma once

#include "app/physics/engine.h"
#include "app/physics/reference.h"
#include "tests/support/test.h"

/* Runs the tests for the GPU engine and then for the CPU engine, or only for the one that the
 * environment variable QUENCH_TEST_ENGINE names. Returns the number that failed. */
int run_on_engines(const struct CMUnitTest *tests, size_t count);
#define RUN_ON_ENGINES(tests) run_on_engines(tests, sizeof(tests) / sizeof((tests)[0]))

/* How many methods the engine under test has; they are the first of enum method. */
enum method test_method_count(void);

/* An engine of the kind under test. A time step of zero becomes 0.005. Fails the test if none. */
struct engine *test_engine(struct engine_setup setup);

struct system test_lattice(uint32_t columns, uint32_t rows, double density, double temperature);
struct drive test_langevin(double temperature);

/* Runs some steps and fails the test unless the engine stays sane. */
const struct stats *test_run(struct engine *engine, struct drive drive, uint32_t steps);

/* Reads the atoms into `system`, and fails the test if their forces or the engine's statistics
 * differ from the reference's, even by one missed pair. */
void assert_matches_reference(struct engine *engine, struct system *system);
