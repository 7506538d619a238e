#include "tests/support/test.h"

#include <glib.h>
#include <stdatomic.h>
#include <time.h>

#include "app/physics/cpu/worker_pool.h"

#define TASKS 12

/* Plain variables, so that ThreadSanitizer checks the order that the pool promises. */
struct job {
    unsigned done[TASKS];
    unsigned rounds, last_round;
    bool in_step;
    atomic_uint others_done;
};

static void count_task(void *context, unsigned task, unsigned thread)
{
    (void)thread;
    ((struct job *)context)->done[task]++;
}

static bool count_round(void *context)
{
    struct job *job = context;
    job->rounds++;
    for (int task = 0; task < TASKS; task++)
        job->in_step = job->in_step && job->done[task] == job->rounds;
    return job->rounds != job->last_round;
}

static void each_task_is_done_once_a_round(void **state)
{
    (void)state;
    for (unsigned threads = 1; threads <= 7; threads += 2) {
        struct job job = {.in_step = true};
        struct worker_pool *pool = worker_pool_create(
            &(struct worker_pool_setup){threads, TASKS, &job, count_task, count_round});
        for (unsigned length = 1; length < 40; length++) {
            job.last_round += length;
            worker_pool_start(pool);
            worker_pool_wait(pool);
            assert_int_equal(job.rounds, job.last_round);
            assert_true(job.in_step);
        }
        worker_pool_destroy(pool);
    }
}

static void stall_in_first_task(void *context, unsigned task, unsigned thread)
{
    struct job *job = context;
    count_task(job, task, thread);
    if (task > 0)
        job->others_done++;
    while (task == 0 && job->others_done < TASKS - 1)
        g_usleep(100);
}

/* It would never end if tasks belonged to their threads. */
static void a_stalled_thread_loses_its_tasks(void **state)
{
    (void)state;
    struct job job = {.last_round = 1, .in_step = true};
    struct worker_pool *pool = worker_pool_create(
        &(struct worker_pool_setup){2, TASKS, &job, stall_in_first_task, count_round});
    worker_pool_start(pool);
    worker_pool_wait(pool);
    assert_true(job.in_step);
    worker_pool_destroy(pool);
}

static void an_endless_job_can_be_abandoned(void **state)
{
    (void)state;
    struct job job = {.in_step = true};
    struct worker_pool *pool =
        worker_pool_create(&(struct worker_pool_setup){3, TASKS, &job, count_task, count_round});
    worker_pool_start(pool);
    g_usleep(2000);
    worker_pool_destroy(pool);
    assert_true(job.in_step);
}

static void an_idle_pool_uses_no_processor(void **state)
{
    (void)state;
    struct job job = {.last_round = 3};
    struct worker_pool *pool =
        worker_pool_create(&(struct worker_pool_setup){4, TASKS, &job, count_task, count_round});
    worker_pool_start(pool);
    worker_pool_wait(pool);
    g_usleep(50000);
    const clock_t before = clock();
    g_usleep(300000);
    assert_between((double)(clock() - before) / CLOCKS_PER_SEC, 0, 0.03);
    worker_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_is_done_once_a_round),
        cmocka_unit_test(a_stalled_thread_loses_its_tasks),
        cmocka_unit_test(an_endless_job_can_be_abandoned),
        cmocka_unit_test(an_idle_pool_uses_no_processor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
