/* Extended XYZ files as programs and people write them. */
#include <glib.h>
#include <math.h>

#include "app/physics/random.h"
#include "app/physics/start.h"
#include "app/physics/xyz/xyz.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define BOX "Lattice=\"10 0 0 0 8 0 0 0 1\" "
#define MOVING "Properties=species:S:1:pos:R:3:velo:R:3"

static bool load(void **state, const char *text, struct system *system)
{
    return xyz_load(scratch_write(state, "atoms.xyz", text), &model_argon, system);
}

static void every_dialect_gives_the_same_atom(void **state)
{
    const char *const files[] = {
        "1\n" BOX MOVING "\nAr 1.5 2 0 0.25 -1 0\n",
        "\xef\xbb\xbf 1 \r\n" BOX MOVING " pbc=\"T T T\"\r\n  Ar\t1,5 2 0 0,25 -1 0\r\n\r\n",
        "1\nLATTICE = \"10,0 0 0 0 8 0 0 0 0\" PROPERTIES="
        "Species:S:1:Pos:R:3:Velo:R:3\nAr -8.5 10 3 2.5e-1 -1 0",
        /* OVITO */
        "1\n" BOX "Origin=\"-5 -4 -0.5\" Properties=id:I:1:species:S:1:velo:R:3:pos:R:3\n"
        "7 Ar 0.25 -1 0 -3.5 -2 0\n",
        "1\n" BOX "Properties=species:S:1:pos:R:2:velo:R:2:velo_mag:R:1\nAr 1.5 2 0.25 -1 1.03\n",
        /* libAtoms */
        "1\n" BOX MOVING " pbc=[T, T, F]\nAr 1.5 2 0 0.25 -1 0\n",
        "1\nLattice=[[10, 0, 0], [0,8,0], [0, 0, 1]] " MOVING " pbc=True\nAr 1.5 2 0 0.25 -1 0\n",
        "1\nLattice={1d1 0 0 0 0.8D+1 0 0 0 1} " MOVING
        " pbc='true TRUE F'\nAr 15d-1 2 0 .25 -1. 0\n",
        "1\nLattice='10,0,0,0,8,0,0,0,1' \"Properties\" = \"species:S:1:pos:R:3:v:R:3\"\nAr 1.5 2 "
        "0 0.25 -1 0\n",
        "1\nLattice=[10,8,1] lattice=fcc " MOVING
        ":fixed:L:1:level:R:3\nAr 1.5 2 0 0.25 -1 0 T 1 2 3\n",
        /* Keys within other values are text */
        "1\n\"my key\"=1 note=\"a \\\" pbc=F Origin=x\" list=[\"]\", \" pbc=F\"] Bob's a\\ "
        "pbc=F " BOX MOVING "\nAr 1.5 2 0 0.25 -1 0\n",
        /* An axis in each column */
        "1\n" BOX "Properties=species:S:1:pos:R:3:vx:R:1:vy:R:1:vz:R:1\nAr 1.5 2 0 0.25 -1 0\n",
        "1\n" BOX "Properties=Velocity.Y:R:1:y:R:1:x:R:1:Velocity.X:R:1\n-1 2 1.5 0.25\n",
        "1\n" BOX "Properties=pos:R:2:p_x:R:1:p_y:R:1:mass:R:1\n1.5 2 0.5 -2 2\n",
        /* The last of two frames */
        "2\nLattice=\"9 9 1\" pbc=F\nAr 1 1 0 a\nAr 3 3 0 b\n1\n" BOX MOVING
        "\nAr 1.5 2 0 0.25 -1 0\n",
        /* A spreadsheet's tab-delimited text, with the header in one cell and in many */
        "1\t\t\r\n\"Lattice=\"\"10 0 0 0 8 0 0 0 1\"\" " MOVING
        "\"\t\t\r\nAr\t1,5\t2\t0\t0,25\t-1\t0\r\n\t\t\r\n",
        "1\r\n\"Lattice=\"\"10\"\t0\t0\t0\t8\t0\t0\t0\t\"1\"\"\"\t" MOVING
        "\r\nAr 1.5 2 0 2.5E-01 -1 0",
        /* ASE */
        "1\n" BOX MOVING ":momenta:R:3\nCu 1.5 2 0 0.25 -1 0 15.8865 -63.546 0\n",
        "1\n" BOX "Properties=Z:I:1:pos:R:3:momenta:R:3\n29 1.5 2 0 15.8865 -63.546 0\n",
        "1\n" BOX "Properties=species:S:1:pos:R:3:momenta:R:3\nAr 1.5 2 0 9.987 -39.948 0\n",
        "1\n" BOX "Properties=species:S:1:pos:R:3:masses:R:1:momenta:R:3 energy=-1 pbc=\"T T F\"\n"
        "Ar   1.50000000   2.00000000   0.00000000   4.0   1.0   -4.0   0.0\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        struct system system;
        assert_true(load(state, files[i], &system));
        assert_true(system.count == 1 && !system.box.walls);
        assert_true(system.box.width == 10 && system.box.height == 8);
        assert_true(system.atoms[0].x == 1.5 && system.atoms[0].y == 2);
        assert_true(system.atoms[0].vx == 0.25f && system.atoms[0].vy == -1);
        system_finish(&system);
    }
}

static void bad_files_are_refused(void **state)
{
    const char *const files[] = {
        "",
        "two\n" BOX "\nAr 1 1 0\n",
        "0\n" BOX "\n",
        "4000001\n" BOX "\nAr 1 1 0\n",
        "2\n" BOX "\nAr 1 1 0\n",
        "1\n" BOX "\nAr 1 1 0\nAr 3 3 0\n",
        "1\n" BOX "\nAr 1 1 0\n2\n" BOX "\nAr 1 1 0\n",
        "1\n" BOX "\nAr 1 1 0 1 1 0\n",
        "1\n" BOX "Lattice=\"9 9 1\"\nAr 1 1 0\n",
        "1\n" BOX "pbc=\"F F F\nAr 1 1 0\n",
        "1\n" BOX "pbc=\"free free free\"\nAr 1 1 0\n",
        "1\n" BOX "Properties=pos:X:3\n1 1 0\n",
        "1\n" BOX "Properties=pos:R:3:vx:R:1\n1 1 0 1\n",
        "1\n" BOX "Properties=pos:R:3:initial_velocities:R:3\n1 1 0 1 1 0\n",
        "1\n" BOX "Properties=pos:R:3:v1:R:1:v2:R:1\n1 1 0 1 1\n",
        "1\n" BOX MOVING ":momenta:R:3\nAr 1 1 0 1 1 0 5 5 0\n",
        "1\n" BOX MOVING "\nAr 1 1 0 0.",
        "1\n" BOX "\nAr nan 1 0\n",
        "1\n" BOX "\nAr 1,000.5 1 0\n",
        "2\n" BOX "\nAr 1 1 0\nAr 3 3 1\n",
        "1\nplain XYZ\nAr 1 1 0\n",
        "1\nLattice=\"10 0 0 5 8 0 0 0 1\"\nAr 1 1 0\n",
        "1\nLattice=\"4 0 0 0 8 0 0 0 1\"\nAr 1 1 0\n",
        "1\n" BOX "pbc=\"T F F\"\nAr 1 1 0\n",
        "1\n" BOX "Properties=species:S:1:pos:R\nAr 1 1 0\n",
        "1\n" BOX "Properties=species:S:1:pos:R:3:momenta:R:3\nA1 1 1 0 1 1 0\n",
        "1\n" BOX "Properties=pos:R:3:velo:R:1\n1 1 0 1\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        struct system system;
        assert_false(load(state, files[i], &system));
        assert_null(system.atoms);
    }
}

static void saving_and_loading_loses_nothing(void **state)
{
    uint64_t random = random_mix(11);
    for (uint64_t seed = 0; seed < 10; seed++) {
        const struct box box = {20 + 3000 * random_uniform(&random),
                                20 + 30 * random_uniform(&random), seed % 2};
        struct system saved = start_gas(box, 2 + (uint32_t)(300 * random_uniform(&random)), seed);
        start_heat(&saved, pow(10, -(double)seed), seed);
        assert_true(xyz_save(scratch_path(state, "saved.xyz"), &saved, 0, 0));
        struct system loaded;
        assert_true(xyz_load(scratch_path(state, "saved.xyz"), &model_argon, &loaded));
        assert_true(loaded.count == saved.count && loaded.box.walls == box.walls);
        assert_near(loaded.box.width, box.width, 1e-9);
        for (uint32_t i = 0; i < saved.count; i++) {
            assert_near(loaded.atoms[i].x, saved.atoms[i].x, 6e-9);
            assert_near(loaded.atoms[i].y, saved.atoms[i].y, 6e-9);
            assert_near(loaded.atoms[i].vx, saved.atoms[i].vx, 1e-6);
            assert_near(loaded.atoms[i].vy, saved.atoms[i].vy, 1e-6);
        }
        system_finish(&saved);
        system_finish(&loaded);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(every_dialect_gives_the_same_atom),
        scratch_test(bad_files_are_refused),
        scratch_test(saving_and_loading_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
