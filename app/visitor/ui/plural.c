#include "app/visitor/ui/plural.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 64 };

enum operation { OR, AND, EQ, NE, LE, GE, LT, GT, ADD, SUB, MUL, DIV, MOD, OPERATION_COUNT };

static const struct {
    const char *text;
    int precedence;
} operators[OPERATION_COUNT] = {
    [OR] = {"||", 1}, [AND] = {"&&", 2}, [EQ] = {"==", 3}, [NE] = {"!=", 3}, [LE] = {"<=", 4},
    [GE] = {">=", 4}, [LT] = {"<", 4},   [GT] = {">", 4},  [ADD] = {"+", 5}, [SUB] = {"-", 5},
    [MUL] = {"*", 6}, [DIV] = {"/", 6},  [MOD] = {"%", 6},
};

struct parser {
    const char *rest;
    unsigned long n;
    bool failed;
};

static bool take(struct parser *parser, const char *token)
{
    parser->rest += strspn(parser->rest, " \t");
    if (parser->failed || !g_str_has_prefix(parser->rest, token))
        return false;
    parser->rest += strlen(token);
    return true;
}

static void expect(struct parser *parser, const char *token)
{
    parser->failed = !take(parser, token);
}

static unsigned long apply(enum operation operation, unsigned long a, unsigned long b)
{
    const unsigned long results[OPERATION_COUNT] = {
        [OR] = a || b, [AND] = a && b,        [EQ] = a == b,         [NE] = a != b, [LE] = a <= b,
        [GE] = a >= b, [LT] = (a < b),        [GT] = (a > b),        [ADD] = a + b, [SUB] = a - b,
        [MUL] = a * b, [DIV] = b ? a / b : 0, [MOD] = b ? a % b : 0,
    };
    return results[operation];
}

// NOLINTBEGIN(misc-no-recursion): the grammar nests, to MAX_DEPTH at most
static unsigned long expression(struct parser *parser, int precedence, int depth);

static unsigned long operand(struct parser *parser, int depth)
{
    if (depth > MAX_DEPTH)
        parser->failed = true;
    if (take(parser, "n"))
        return parser->n;
    if (take(parser, "!"))
        return !operand(parser, depth + 1);
    if (take(parser, "(")) {
        const unsigned long value = expression(parser, 0, depth + 1);
        expect(parser, ")");
        return value;
    }
    parser->failed = parser->failed || !g_ascii_isdigit(*parser->rest);
    char *end;
    const unsigned long value = strtoul(parser->rest, &end, 10);
    parser->rest = end;
    return value;
}

/* Takes the operators that bind more tightly than `precedence`. */
static unsigned long expression(struct parser *parser, int precedence, int depth)
{
    unsigned long value = operand(parser, depth);
    for (enum operation next = 0; next < OPERATION_COUNT;) {
        if (operators[next].precedence > precedence && take(parser, operators[next].text)) {
            value = apply(next, value, expression(parser, operators[next].precedence, depth + 1));
            next = 0;
        } else {
            next++;
        }
    }
    if (precedence > 0 || !take(parser, "?"))
        return value;
    const unsigned long if_true = expression(parser, 0, depth + 1);
    expect(parser, ":");
    const unsigned long if_false = expression(parser, 0, depth + 1);
    return value ? if_true : if_false;
}
// NOLINTEND(misc-no-recursion)

bool plural_form(const char *rule, unsigned long n, unsigned long *form)
{
    struct parser parser = {.rest = rule, .n = n};
    *form = expression(&parser, 0, 0);
    return take(&parser, ";") || (!parser.failed && *parser.rest == '\0');
}
