/* Random visitors play each scene, while a witness that sees only the atoms confirms every phase
 * word, caption and count on the screen. None may be false for more than a second.
 *
 * Arguments, for the long form: SCENE SECONDS SEED [section.key=value...]. */
#include <math.h>
#include <stdio.h>

#include "gpu/device.h"
#include "tests/support/random_visitor.h"
#include "tests/support/test.h"
#include "tests/support/witness.h"

enum { LOOKS = 10, FRAMES = 3 }; /* in a second, and in a look */

/* One look at the screen and at the atoms. */
struct look {
    enum phase phase;
    enum blend blend;
    enum caption caption;
    unsigned number, crystals;
    struct challenge challenge;
    bool falls;
    float lid;           /* its height, or 1 */
    int tool;            /* of the first finger, or -1 */
    double speed;        /* of the steps, as a share of the scene's pace */
    bool first, last;    /* with these atoms */
    struct point finger; /* in the box */
    struct testimony truth;
};

#define FIELD(name) offsetof(struct testimony, name)

static double field_of(const struct look *look, size_t field)
{
    return field == FIELD(crystals) ? look->truth.crystals
                                    : *(const double *)((const char *)&look->truth + field);
}

static const struct look *away(const struct look *look, double seconds)
{
    for (int i = 0; i < lround(fabs(seconds) * LOOKS) && !(seconds < 0 ? look->first : look->last);
         i++)
        look += seconds < 0 ? -1 : 1;
    return look;
}

static double mean(const struct look *look, size_t field, double from, double to)
{
    const struct look *first = away(look, from), *last = away(look, to);
    double sum = 0;
    for (look = first; look <= last; look++)
        sum += field_of(look, field);
    return sum / (double)(last - first + 1);
}

static double now(const struct look *look, size_t field)
{
    return mean(look, field, -0.3, 0.3);
}

/* From the last second to this moment and just after. */
static double change(const struct look *look, size_t field)
{
    return mean(look, field, -0.2, 0.4) - mean(look, field, -1.1, -0.5);
}

/* Nature draws no sharp lines, so neighbouring words overlap: each is false only where nobody who
 * saw the atoms would use it. */
static bool is_solid(const struct look *look)
{
    return now(look, FIELD(order)) > 0.42 && now(look, FIELD(vapour)) < 0.25;
}

static bool is_molten(const struct look *look)
{
    return now(look, FIELD(order)) < 0.4;
}

/* Only the lid keeps them together: an open jar is all gas from about 0.7. */
static bool is_squeezed(const struct look *look, double least_heat)
{
    return look->lid < 0.95 && now(look, FIELD(density)) > 0.27 &&
           now(look, FIELD(heat)) > least_heat;
}

/* Upward, over the last second or so. */
static double lid_change(const struct look *look)
{
    return look->lid - away(look, -1.2)->lid;
}

static bool phase_is_true(const struct look *look, enum phase phase)
{
    const double order = now(look, FIELD(order)), vapour = now(look, FIELD(vapour));
    const bool some_of_each = order > 0.04 && order < 0.85 && vapour < 0.35;
    const bool drops_and_gas = is_molten(look) && vapour > 0.04 && vapour < 0.7;
    const double heat_in = change(look, FIELD(energy));
    switch (phase) {
    case PHASE_SOLID:
        return is_solid(look);
    case PHASE_MELTING:
        return some_of_each && heat_in > 0 && change(look, FIELD(order)) < 0;
    case PHASE_FREEZING:
        return some_of_each && heat_in < 0 && change(look, FIELD(order)) > 0;
    case PHASE_SOLID_AND_LIQUID:
        /* False if they are plainly melting or freezing. */
        return some_of_each && change(look, FIELD(order)) * (heat_in > 0 ? -1 : 1) < 0.12;
    case PHASE_SOLID_AND_GAS:
        return order > 0.25 && vapour > 0.04;
    case PHASE_LIQUID:
        return is_molten(look) && vapour < 0.3 && !is_squeezed(look, 0.85);
    case PHASE_BOILING:
        return drops_and_gas && heat_in > 0 && change(look, FIELD(bonds)) < 0;
    case PHASE_CONDENSING:
        return drops_and_gas && heat_in < 0 && change(look, FIELD(bonds)) > 0;
    case PHASE_LIQUID_AND_GAS:
        return drops_and_gas && fabs(change(look, FIELD(vapour))) < 0.1;
    default:
        return is_molten(look) && (vapour > 0.25 || is_squeezed(look, 0.65));
    }
}

static bool blend_is_true(const struct look *look, enum blend blend)
{
    const double like = now(look, FIELD(like));
    if (blend == BLEND_NONE || !phase_is_true(look, PHASE_LIQUID))
        return blend == BLEND_NONE;
    if (blend == BLEND_MIXED || blend == BLEND_SEPARATED)
        return blend == BLEND_MIXED ? like < 0.68 : like > 0.8;
    if (blend == BLEND_PARTLY_MIXED)
        return like > 0.6 && like < 0.87;
    return (change(look, FIELD(like)) > 0) == (blend == BLEND_SEPARATING);
}

static bool count_is_true(const struct look *look, unsigned shown)
{
    const double counted = mean(look, FIELD(crystals), -1, 0.5);
    return fabs(shown - counted) <= fmax(0.15 * counted, 1) + 0.5;
}

/* Two large crystals whose rows differ by about five degrees are one to some eyes and two to
 * others. */
static bool share_is_true(const struct look *look, double shown)
{
    return shown > 0.85 * mean(look, FIELD(biggest_strictly), -1, 0.5) - 0.02 &&
           shown < 1.15 * mean(look, FIELD(biggest_loosely), -1, 0.5) + 0.02;
}

/* Seconds since the atoms were last without crystals; INFINITY if these never were. */
static double since_melt(const struct look *look)
{
    const struct look *then = look;
    while (!then->first && then->truth.order > 0.25)
        then--;
    return then->truth.order > 0.25 ? INFINITY : (double)(look - then) / LOOKS;
}

static bool finger_did(const struct look *look, enum touch_tool tool, double least_order,
                       double most_order)
{
    for (const struct look *then = away(look, -1); then <= look; then++)
        if (then->tool == (int)tool && then->truth.disc_density > 0.45 &&
            then->truth.disc_order >= least_order && then->truth.disc_order <= most_order)
            return true;
    return false;
}

static bool hand_broke_bonds(const struct look *look)
{
    double most = 0, least = INFINITY;
    for (const struct look *then = away(look, -9); then <= look; then++) {
        most = then->tool == TOOL_HAND ? fmax(most, away(then, -0.3)->truth.bonds) : most;
        least = then->tool == TOOL_HAND && most > 0 ? fmin(least, then->truth.bonds - most) : least;
    }
    return least < -0.01;
}

static bool stands_above_its_melt(const struct look *look)
{
    for (const struct look *then = look; !then->first; then--)
        if (is_molten(then) && now(look, FIELD(height)) > 1.025 * now(then, FIELD(height)))
            return true;
    return false;
}

static bool caption_is_true(const struct look *look)
{
    const bool crystals = is_solid(look) || phase_is_true(look, PHASE_FREEZING);
    switch (look->caption) {
    case CAPTION_INVITE: /* these ask, and state nothing */
    case CAPTION_TOUCH:
    case CAPTION_CHALLENGE:
    case CAPTION_TO_THE_ZONE:
        return true;
    case CAPTION_TRY_SLOW:
    case CAPTION_TRY_FAST:
    case CAPTION_SOLID:
        return is_solid(look);
    case CAPTION_NEARLY_ZERO:
        return is_solid(look) && now(look, FIELD(heat)) < 0.07;
    case CAPTION_REMELTING:
        return change(look, FIELD(energy)) > 0;
    case CAPTION_HEATING:
        return change(look, FIELD(heat)) > 0;
    case CAPTION_COOLING:
        return change(look, FIELD(heat)) < 0;
    case CAPTION_MELTING:
        return phase_is_true(look, PHASE_MELTING);
    case CAPTION_FREEZING:
        return phase_is_true(look, PHASE_FREEZING);
    case CAPTION_SOLID_AND_LIQUID:
        return phase_is_true(look, PHASE_SOLID_AND_LIQUID);
    case CAPTION_LIQUID:
        return phase_is_true(look, PHASE_LIQUID);
    case CAPTION_BOILING:
        return phase_is_true(look, PHASE_BOILING);
    case CAPTION_CONDENSING:
        return phase_is_true(look, PHASE_CONDENSING);
    case CAPTION_RAIN:
        return phase_is_true(look, PHASE_CONDENSING) && look->falls;
    case CAPTION_LIQUID_AND_GAS:
        return phase_is_true(look, PHASE_SOLID_AND_GAS) ||
               (now(look, FIELD(vapour)) > 0.04 && now(look, FIELD(vapour)) < 0.7);
    case CAPTION_GAS:
        return is_molten(look) && now(look, FIELD(vapour)) > 0.25;
    case CAPTION_SQUEEZE_WARMS:
        return phase_is_true(look, PHASE_GAS) && lid_change(look) < 0 &&
               change(look, FIELD(heat)) > 0;
    case CAPTION_LIFT_COOLS:
        return phase_is_true(look, PHASE_GAS) && lid_change(look) > 0 &&
               change(look, FIELD(heat)) < 0;
    case CAPTION_SQUEEZE_CONDENSES:
        return phase_is_true(look, PHASE_CONDENSING) && lid_change(look) < 0;
    case CAPTION_LIFT_BOILS:
        return phase_is_true(look, PHASE_BOILING) && lid_change(look) > 0;
    case CAPTION_TOO_HOT:
        return is_molten(look) && is_squeezed(look, 0.65);
    case CAPTION_SOLID_RESISTS:
        return is_solid(look) && look->lid < 0.95 && fabs(lid_change(look)) < 0.05;
    case CAPTION_MIXED:
    case CAPTION_MIXING:
    case CAPTION_PARTLY_MIXED:
    case CAPTION_SEPARATING:
    case CAPTION_SEPARATED:
        return blend_is_true(look, BLEND_MIXED + (look->caption - CAPTION_MIXED));
    case CAPTION_STIRRING:
        return finger_did(look, TOOL_HAND, 0, 1) && mean(look, FIELD(flow), -0.8, 0) > 0.02;
    case CAPTION_WELDING:
        return !is_molten(look) && finger_did(look, TOOL_FLAME, 0, 0.4);
    case CAPTION_SEEDING:
        return is_molten(look) && finger_did(look, TOOL_ICE, 0.45, 1);
    case CAPTION_HOLDING:
        return is_solid(look) && finger_did(look, TOOL_HAND, 0.45, 1);
    case CAPTION_SNAPPED:
        return hand_broke_bonds(look);
    case CAPTION_SWOLLEN:
        return is_solid(look) && stands_above_its_melt(look);
    case CAPTION_FLOATING:
        return now(look, FIELD(order)) > 0.04 &&
               now(look, FIELD(lattice_height)) > now(look, FIELD(height));
    case CAPTION_QUENCH:
        return crystals && (is_solid(look) || change(look, FIELD(heat)) < -0.1) &&
               since_melt(look) < 10 && mean(look, FIELD(crystals), 0, 1) >= 9;
    case CAPTION_ANNEAL:
        return crystals && since_melt(look) > 2.5 && isfinite(since_melt(look)) &&
               now(look, FIELD(biggest)) > 0.1;
    case CAPTION_CRYSTALS:
    case CAPTION_YOU_MADE:
        return is_solid(look) && isfinite(since_melt(look)) && count_is_true(look, look->number);
    case CAPTION_CHALLENGE_HINT:
        return is_solid(look);
    case CAPTION_TIME_LAPSE:
        return is_solid(look) && look->speed > 1.25;
    case CAPTION_CHALLENGE_WON:
        return is_solid(look) && mean(look, FIELD(biggest), -1, 0.5) > 0.3;
    default:
        return false;
    }
}

/* `earlier` is the look of 0.2 s ago, or NULL. */
static struct look take_look(struct loop *loop, const struct look *earlier,
                             const struct layout *layout, struct witness *witness)
{
    const struct view *view = loop_state(loop).view;
    g_autofree struct atom *atoms = g_new(struct atom, view->atom_count);
    assert_true(loop_read_atoms(loop, atoms));
    for (uint32_t i = 0; i < view->atom_count && view->lid.shown; i++)
        assert_true(atoms[i].y < view->lid.height * view->box.height);
    const struct point finger = layout_to_box(layout, view->box, view->fingers[0].place);
    /* A flame's melt lies behind it. */
    const bool trails =
        earlier && earlier->tool == TOOL_FLAME && view->fingers[0].tool == TOOL_FLAME;
    const struct point place = trails ? earlier->finger : finger;
    const struct disc disc = {place.x, place.y,
                              view->finger_count ? 0.6 * view->fingers[0].radius : 0};
    return (struct look){
        .finger = finger,
        .phase = view->phase,
        .blend = view->blend,
        .caption = view->caption,
        .number = view->caption_number,
        .crystals = view->grains,
        .challenge = view->challenge,
        .lid = view->lid.shown ? view->lid.height : 1,
        .tool = view->finger_count ? (int)view->fingers[0].tool : -1,
        .truth = witness_look(witness, atoms, disc),
    };
}

static GArray *play(const struct settings *settings, double seconds, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    struct gpu *gpu = gpu_create(NULL);
    assert_non_null(gpu);
    struct loop *loop =
        loop_create(&(struct loop_options){settings, gpu, 1920, 1080, seed, .virtual_pace = true});
    assert_non_null(loop);
    struct random_visitor visitor = {random, loop, layout_make(settings, 1920, 1080, 0),
                                     .patience = seconds < 600 ? 0.5 : 1};
    const struct scene scene = scene_get(settings, settings->exhibit_scene);
    GArray *looks = g_array_new(FALSE, FALSE, sizeof(struct look));
    struct witness *witness = NULL;
    for (int64_t frame = 0; looks->len < seconds * LOOKS;) {
        const uint64_t steps = loop_state(loop).steps;
        bool fresh = !witness;
        for (int i = 0; i < FRAMES; i++) {
            const time_us time = ++frame * SECONDS(1) / (LOOKS * FRAMES);
            random_visitor_act(&visitor, time, 1.0 / (LOOKS * FRAMES));
            assert_int_equal(loop_frame(loop, time, NULL), FAULT_NONE);
            fresh |= loop_state(loop).view->fade == 0;
        }
        const struct loop_state state = loop_state(loop);
        if (fresh) {
            witness_destroy(witness);
            witness =
                witness_create(scene.descriptor->substance->model, state.view->box, state.atoms);
            if (looks->len > 0)
                g_array_index(looks, struct look, looks->len - 1).last = true;
        }
        struct look look = take_look(
            loop, looks->len < 2 ? NULL : &g_array_index(looks, struct look, looks->len - 2),
            &visitor.layout, witness);
        look.first = fresh;
        look.last = looks->len + 1 >= seconds * LOOKS;
        look.falls = scene.settings.gravity > 0;
        look.speed = (double)(state.steps - steps) * LOOKS *
                     scene.descriptor->substance->time_step / scene.settings.pace;
        g_array_append_val(looks, look);
    }
    witness_destroy(witness);
    loop_destroy(loop);
    gpu_destroy(gpu);
    return looks;
}

static void describe(const char *claim, const struct look *look, guint index)
{
    print_message(
        "%.1f s: false %s. Shown: %s, %s %u, %u crystals, share %.2f. Seen: order %.2f (%+.3f), "
        "vapour %.2f (%+.3f), bonds %+.3f, energy %+.3f, heat %.2f (%+.3f), %.1f crystals, share "
        "%.2f\n",
        (double)index / LOOKS, claim, phase_names[look->phase], caption_names[look->caption],
        look->number, look->crystals, look->challenge.share, now(look, FIELD(order)),
        change(look, FIELD(order)), now(look, FIELD(vapour)), change(look, FIELD(vapour)),
        change(look, FIELD(bonds)), change(look, FIELD(energy)), now(look, FIELD(heat)),
        change(look, FIELD(heat)), mean(look, FIELD(crystals), -1, 0.5),
        mean(look, FIELD(biggest), -1, 0.5));
}

/* Returns how many claims were false for more than a second. */
static unsigned cross_examine(const GArray *looks)
{
    enum { PHASE, CAPTION, METER, CLAIMS };
    static const char *const names[] = {"phase", "caption", "meter"};
    unsigned false_looks[CLAIMS] = {0}, lies = 0, changes[2] = {0};
    double shown = 0, counted = 0;
    uint64_t phases = 0, captions = 0;
    for (guint i = 0; i < looks->len; i++) {
        const struct look *look = &g_array_index(looks, struct look, i), *before = look - (i > 0);
        const bool metered = look->challenge.state == CHALLENGE_OPEN && look->phase == PHASE_SOLID;
        const bool true_now[] = {
            phase_is_true(look, look->phase) && blend_is_true(look, look->blend),
            caption_is_true(look), !metered || share_is_true(look, look->challenge.share)};
        const bool changed[] = {look->phase != before->phase || look->blend != before->blend,
                                look->caption != before->caption, false};
        for (int claim = 0; claim < CLAIMS; claim++) {
            false_looks[claim] = true_now[claim] ? 0 : changed[claim] ? 1 : false_looks[claim] + 1;
            if (false_looks[claim] == LOOKS + 1) {
                describe(names[claim], look, i);
                lies++;
            }
        }
        if (look->caption == CAPTION_YOU_MADE || look->caption == CAPTION_CRYSTALS) {
            shown += look->number;
            counted += look->truth.crystals;
        }
        changes[PHASE] += changed[PHASE];
        changes[CAPTION] += changed[CAPTION];
        phases |= UINT64_C(1) << (look->blend ? PHASE_COUNT + look->blend : look->phase);
        captions |= UINT64_C(1) << look->caption;
    }
    print_message("%u s: %d phase words in %u changes, %d captions in %u; counts %.2f of the "
                  "witness's; %u false\n",
                  looks->len / LOOKS, __builtin_popcountll(phases), changes[PHASE],
                  __builtin_popcountll(captions), changes[CAPTION],
                  counted > 0 ? shown / counted : 1, lies);
    assert_in_range(__builtin_popcountll(phases), 3, PHASE_COUNT);
    assert_in_range(changes[PHASE], 1, looks->len / LOOKS / 2);
    return lies;
}

static unsigned examine(const char *scene, double seconds, uint32_t seed, char **overrides)
{
    static struct settings settings;
    settings_defaults(&settings);
    g_autofree char *first_scene = g_strconcat("exhibit.scene=", scene, NULL);
    assert_true(settings_set(&settings, first_scene) && settings_set(&settings, "attract.tour=no"));
    for (; *overrides; overrides++)
        assert_true(settings_set(&settings, *overrides));
    g_autoptr(GArray) looks = play(&settings, seconds, seed);
    return cross_examine(looks);
}

static void nothing_shown_is_false_for_long(G_GNUC_UNUSED void **state)
{
    /* The first seed's visitor never melts the block under a lid. */
    for (int scene = 0; scene < SCENE_COUNT; scene++)
        assert_int_equal(examine(scene_names[scene], 50, scene_descriptors[scene]->lid ? 2 : 1,
                                 (char *[]){"simulation.atoms=2400", NULL}),
                         0);
}

int main(int argc, char **argv)
{
    if (argc >= 4)
        return examine(argv[1], strtod(argv[2], NULL), (uint32_t)strtoul(argv[3], NULL, 10),
                       argv + 4) > 0;
    const struct CMUnitTest tests[] = {cmocka_unit_test(nothing_shown_is_false_for_long)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
