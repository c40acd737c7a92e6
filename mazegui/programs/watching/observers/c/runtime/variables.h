/* The hooks on positions, goal tests and calls. The limits are those of the Python observer. */

enum { MOST_FIELDS = 16, MOST_COMPARED = 16, MOST_RESULTS = 32, CACHED_SHAPES = 251 };

struct value { int shape, count, numbers[MOST_FIELDS]; };

/* A literal has one address, so most calls need not compare its text. */
static int shape_of_literal(const char *json) {
    static struct { const char *json; int shape; } cache[CACHED_SHAPES];
    size_t place = (size_t)json % CACHED_SHAPES;
    if (cache[place].json != json) {
        cache[place].json = json;
        cache[place].shape = mz_shape(json);
    }
    return cache[place].shape;
}

static int is_same_value(const struct value *a, const struct value *b) {
    return a->shape == b->shape && !memcmp(a->numbers, b->numbers, a->count * sizeof(int));
}

struct variable { struct value last; int changes; };

/* Only the subjects that the rewriter listed are variables. */
static struct variable *variable_of(int subject) {
    static struct variable *variables;
    if (!variables) variables = (struct variable *)calloc(last_subject + 1, sizeof *variables);
    return &variables[subject];
}

static void add_if_changed(int kind, int site, int subject, const char *shape, const int *numbers, int count) {
    struct variable *variable = variable_of(subject);
    struct value value;
    value.shape = shape_of_literal(shape);
    value.count = (int)smaller(count, MOST_FIELDS);
    memcpy(value.numbers, numbers, value.count * sizeof(int));
    if (is_same_value(&value, &variable->last)) return;
    variable->last = value;
    variable->changes++;
    mz_fact(kind, site, subject, value.shape, numbers, count);
}

void mz_hold(int site, const char *shape, const int *numbers, int count) {
    if (!is_full) add_if_changed(MZ_HOLD, site, mz_sites[site].subject, shape, numbers, count);
}

void mz_compare(int site, int subject, int first, int second) {
    int numbers[2];
    numbers[0] = first;
    numbers[1] = second;
    if (!is_full && variable_of(subject)->changes < MOST_COMPARED)
        add_if_changed(MZ_COMPARE, site, subject, "[[\"0\",\"int\"],[\"1\",\"int\"]]", numbers, 2);
}

enum { DEEP_CALLS = 10000 }; /* From here on, `endings.py` takes a crash for the end of the stack. */

int mz_enter(int site, const char *shape, const int *numbers, int count) {
    /* If the stack runs out in this hook, the line to name is that of the call. */
    if (mz_where[3] < DEEP_CALLS) MZ_AT(mz_sites[site].line, mz_sites[site].file);
    if (!mz_where[3]++ && !is_full && mz_sites[site].uses++ < MOST_RESULTS) look_for_unseen_changes();
    mz_settle_tables();
    mz_fact(MZ_CALL, site, mz_sites[site].subject, shape_of_literal(shape), numbers, count);
    return site;
}

void mz_leave(int *site) {
    mz_where[3]--;
    mz_fact(MZ_RETURN, *site, mz_sites[*site].subject, 0, 0, 0);
}

void mz_result(int site, int began, int type, long value) {
    char number[32];
    MZ_AT(mz_sites[site].line, mz_sites[site].file);
    if (began == now || mz_sites[site].uses >= MOST_RESULTS) return;
    mz_sites[site].uses++;
    sprintf(number, "%ld", value);
    if (type == MZ_TRUTH && (value == 0 || value == 1)) strcpy(number, value ? "true" : "false");
    mz_json(MZ_RESULT, site, 0, began, type == MZ_NOTHING ? "null" : number);
}
