/* Writes a Sightline match log from a game server. One header for C99 or C++; see docs/recording.md. MIT licence.
 *
 * It allocates nothing, throws nothing and ignores the locale. A recorder belongs to one thread at a time.
 * Recording fills the buffer that you give it, and sightline_flush writes that out when you choose. When the buffer is
 * three quarters full, poses and claims are dropped and the loss becomes a gap in the log. The last quarter is kept for
 * records that the rest of the match depends on; only if one of those does not fit is the buffer flushed unasked.
 * A record with a number that is not finite leaves a doubt in the log, or for a pose an absence.
 */
#ifndef SIGHTLINE_RECORDER_H
#define SIGHTLINE_RECORDER_H

#include <stddef.h>
#include <stdio.h>
#include <string.h>

/* Returns how many bytes it took. The others are offered again at the next flush. */
typedef size_t (*sightline_sink)(void* context, const char* bytes, size_t size);

typedef struct sightline_recorder {
    unsigned long lost; /* Records dropped, for lack of room or for a number that is not finite. */
    unsigned long doubted; /* Records, other than a unit's poses, that held such a number. The log has a doubt. */
    int broken; /* A record that must not be lost found no room, so the log ends before it. */

    /* The rest is private. */
    sightline_sink sink;
    void* context;
    char* buffer;
    size_t capacity, room, used, record_start;
    int expendable, dropping, spoilt, split, timed, in_gap, needs_comma, depth, unknown_depth;
    unsigned doubts_written;
    double time, gap_from, gap_last, furthest;
    char type[16], id[128]; /* Of the open record; empty if too long. */
} sightline_recorder;

/* 256 kB holds a second of 30 units at 30 Hz. The buffer must outlive the recorder. */
static inline void sightline_start(
    sightline_recorder* rec, char* buffer, size_t capacity, sightline_sink sink, void* context)
{
    memset(rec, 0, sizeof *rec);
    rec->buffer = buffer;
    rec->capacity = capacity;
    rec->sink = sink;
    rec->context = context;
    rec->furthest = 1e10; /* A log's limit of 100,000 km, in centimetres until the axes are known. */
}

static inline size_t sightline_file_sink(void* file, const char* bytes, size_t size)
{
    return fwrite(bytes, 1, size, (FILE*)file);
}

/* For a file just opened with "wb". Its own buffer is turned off: a full disk would lose what that holds. */
static inline void sightline_start_file(sightline_recorder* rec, char* buffer, size_t capacity, FILE* file)
{
    setvbuf(file, NULL, _IONBF, 0);
    sightline_start(rec, buffer, capacity, sightline_file_sink, file);
}

/* Private helpers end in an underscore. */

static inline void sightline_offer_(sightline_recorder* rec, size_t size)
{
    const size_t taken = size > 0 ? rec->sink(rec->context, rec->buffer, size) : 0;
    memmove(rec->buffer, rec->buffer + taken, rec->used - taken);
    rec->used -= taken;
    rec->split = rec->split || taken > rec->record_start;
    rec->record_start -= taken < rec->record_start ? taken : rec->record_start;
}

/* Call it between records. Returns whether everything is written. */
static inline int sightline_flush(sightline_recorder* rec)
{
    sightline_offer_(rec, rec->used);
    return rec->used == 0 && !rec->broken;
}

static inline void sightline_make_room_(sightline_recorder* rec, size_t size)
{
    /* Whole records go first, so that the open one can still be taken back. */
    if (!rec->dropping && !rec->expendable)
        sightline_offer_(rec, rec->record_start);
    if (!rec->dropping && !rec->expendable && rec->used + size > rec->room)
        sightline_offer_(rec, rec->used);
    rec->dropping = rec->dropping || rec->used + size > rec->room;
}

static inline void sightline_put_(sightline_recorder* rec, const char* bytes, size_t size)
{
    if (rec->used + size > rec->room)
        sightline_make_room_(rec, size);
    if (rec->dropping)
        return;
    memcpy(rec->buffer + rec->used, bytes, size);
    rec->used += size;
}

/* The length of the UTF-8 letter that starts here, or 0 if it is malformed. */
static inline size_t sightline_letter_(const unsigned char* text)
{
    const unsigned first = text[0];
    const size_t size = first < 0x80 ? 1
        : first < 0xC2               ? 0
        : first < 0xE0               ? 2
        : first < 0xF0               ? 3
        : first < 0xF5               ? 4
                                     : 0;
    const unsigned lowest = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    const unsigned highest = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    for (size_t index = 1; index < size; ++index) {
        if (text[index] < (index == 1 ? lowest : 0x80) || text[index] > (index == 1 ? highest : 0xBF))
            return 0;
    }
    return size;
}

static inline void sightline_quote_(sightline_recorder* rec, const char* text)
{
    sightline_put_(rec, "\"", 1);
    while (text != NULL && *text != 0) {
        const unsigned char first = (unsigned char)*text;
        size_t size = 0;
        /* Plain letters go a run at a time. */
        while (size < 16 && text[size] >= ' ' && text[size] <= '~' && text[size] != '"' && text[size] != '\\')
            ++size;
        size = size > 0 ? size : sightline_letter_((const unsigned char*)text);
        if (first == '"' || first == '\\' || first == '\n') {
            sightline_put_(rec, first == '"' ? "\\\"" : first == '\n' ? "\\n" : "\\\\", 2);
        } else if (first < ' ') {
            sightline_put_(rec, first < 16 ? "\\u000" : "\\u001", 5);
            sightline_put_(rec, &"0123456789abcdef"[first % 16], 1);
        } else {
            sightline_put_(rec, size == 0 ? "?" : text, size == 0 ? 1 : size);
        }
        text += size == 0 ? 1 : size;
    }
    sightline_put_(rec, "\"", 1);
}

static inline int sightline_is_(const char* text, const char* word)
{
    return text != NULL && text[0] == word[0] && strcmp(text, word) == 0;
}

static inline void sightline_keep_(char* kept, size_t capacity, const char* text)
{
    size_t size = 0;
    for (; text != NULL && text[size] != 0 && size + 1 < capacity; ++size)
        kept[size] = text[size];
    kept[text != NULL && text[size] != 0 ? 0 : size] = 0;
}

static inline void sightline_key_(sightline_recorder* rec, const char* name)
{
    if (rec->needs_comma)
        sightline_put_(rec, ",", 1);
    rec->needs_comma = 1;
    if (name != NULL) {
        sightline_quote_(rec, name);
        sightline_put_(rec, ":", 1);
    }
}

/* Writes `whole` times ten to the power of `exponent`. */
static inline void sightline_decimal_(sightline_recorder* rec, int negative, unsigned long long whole, int exponent)
{
    char digits[32];
    char* first = digits + sizeof digits;
    int decimals;
    for (; exponent != 0 && whole % 10 == 0; exponent = whole == 0 ? 0 : exponent + 1)
        whole /= 10;
    decimals = exponent < 0 && exponent >= -12 ? -exponent : 0;
    if (exponent != -decimals) {
        for (int rest = exponent < 0 ? -exponent : exponent; rest > 0; rest /= 10)
            *--first = (char)('0' + rest % 10);
        *--first = exponent < 0 ? '-' : '+';
        *--first = 'e';
    }
    negative = negative && whole > 0;
    do {
        *--first = (char)('0' + whole % 10);
        whole /= 10;
        if (--decimals == 0)
            *--first = '.';
    } while (whole > 0 || decimals >= 0);
    if (negative)
        *--first = '-';
    sightline_put_(rec, first, (size_t)(digits + sizeof digits - first));
}

/* Its power of two, or 1024 if it is not finite. By its bits, because fast maths assumes that nothing is NaN. */
static inline int sightline_power_(double number)
{
    unsigned long long bits;
    memcpy(&bits, &number, sizeof bits);
    return (int)(bits >> 52 & 0x7FF) - 1023;
}

static inline void sightline_number_(sightline_recorder* rec, const char* name, double number, int keep_small)
{
    const int power = sightline_power_(number);
    double size = number < 0 ? -number : number;
    int exponent = 0;
    sightline_key_(rec, name);
    if (power == 1024) {
        /* Where the log has a word for unknown, nothing is lost. Elsewhere this only keeps the line readable. */
        const int can_be_unknown = rec->depth == rec->unknown_depth;
        rec->spoilt = rec->spoilt || !can_be_unknown;
        sightline_put_(rec, can_be_unknown || name != NULL ? "null" : "0", can_be_unknown || name != NULL ? 4 : 1);
        return;
    }
    if (power < 43) {
        size *= 1e6;
        for (exponent = -6; keep_small && power > -1023 && size < 1e5; --exponent)
            size *= 10;
        size += 0.5;
    } else if (power >= (number < 0 ? 63 : 64)) {
        for (; size >= 1e12; ++exponent)
            size /= 10;
        size += 0.5;
    }
    sightline_decimal_(rec, number < 0, (unsigned long long)size, exponent);
}

/* Fields, between sightline_begin and sightline_commit. Within a list, `name` is NULL. */

/* Text is UTF-8, and may have many lines. A byte that is not UTF-8 becomes a question mark. */
static inline void sightline_text(sightline_recorder* rec, const char* name, const char* text)
{
    if (rec->depth == 1 && sightline_is_(name, "id"))
        sightline_keep_(rec->id, sizeof rec->id, text);
    sightline_key_(rec, name);
    sightline_quote_(rec, text);
}

static inline void sightline_text_if_(sightline_recorder* rec, const char* name, const char* text)
{
    if (text != NULL)
        sightline_text(rec, name, text);
}

static inline void sightline_flag(sightline_recorder* rec, const char* name, int flag)
{
    sightline_key_(rec, name);
    sightline_put_(rec, flag ? "true" : "false", flag ? 4 : 5);
}

/* Unknown ground, or a figure that the game does not have. */
static inline void sightline_unknown(sightline_recorder* rec, const char* name)
{
    sightline_key_(rec, name);
    sightline_put_(rec, "null", 4);
}

/* Of any size. It is kept to six decimals, and to at least six digits. */
static inline void sightline_number(sightline_recorder* rec, const char* name, double number)
{
    sightline_number_(rec, name, number, 1);
}

/* These two keep all 64 bits, as a seed needs. A double has only 53. */
static inline void sightline_unsigned(sightline_recorder* rec, const char* name, unsigned long long number)
{
    sightline_key_(rec, name);
    sightline_decimal_(rec, 0, number, 0);
}

static inline void sightline_integer(sightline_recorder* rec, const char* name, long long number)
{
    sightline_key_(rec, name);
    sightline_decimal_(rec, number < 0, number < 0 ? 0 - (unsigned long long)number : (unsigned long long)number, 0);
}

/* `bracket` is '[' for a list or '{' for an object, and sightline_close takes its partner. */
static inline void sightline_open(sightline_recorder* rec, const char* name, char bracket)
{
    sightline_key_(rec, name);
    sightline_put_(rec, &bracket, 1);
    rec->needs_comma = 0;
    if (++rec->depth == 2 && bracket == '{')
        rec->unknown_depth = sightline_is_(name, "vars") || sightline_is_(name, "terms") ? 2 : 0;
    else if (rec->depth <= 2)
        rec->unknown_depth = sightline_is_(name, "heights") ? 3 : 0;
}

static inline void sightline_close(sightline_recorder* rec, char bracket)
{
    sightline_put_(rec, &bracket, 1);
    rec->needs_comma = 1;
    --rec->depth;
}

/* A point, a size, a rotation or any other list, to six decimals. */
static inline void sightline_numbers(sightline_recorder* rec, const char* name, const double* numbers, size_t count)
{
    /* A body that physics has flung past the log's limit would have the whole log refused. */
    const int is_place = rec->depth == 1 && (sightline_is_(name, "pos") || sightline_is_(name, "center"));
    sightline_open(rec, name, '[');
    for (size_t index = 0; index < count; ++index) {
        rec->spoilt = rec->spoilt || (is_place && (numbers[index] > rec->furthest || numbers[index] < -rec->furthest));
        sightline_number_(rec, NULL, numbers[index], 0);
    }
    sightline_close(rec, ']');
}

/* A list of `rows` lists, such as points (3 columns) or heights. */
static inline void sightline_rows(
    sightline_recorder* rec, const char* name, const double* numbers, size_t rows, size_t columns)
{
    sightline_open(rec, name, '[');
    for (size_t row = 0; row < rows; ++row)
        sightline_numbers(rec, NULL, numbers + row * columns, columns);
    sightline_close(rec, ']');
}

/* A list of words, such as tags or equipment. */
static inline void sightline_texts(sightline_recorder* rec, const char* name, const char* const* texts, size_t count)
{
    sightline_open(rec, name, '[');
    for (size_t index = 0; index < count; ++index)
        sightline_text(rec, NULL, texts[index]);
    sightline_close(rec, ']');
}

/* Records of any type. */

static inline void sightline_begin_(sightline_recorder* rec, const char* type, int expendable)
{
    rec->record_start = rec->used;
    rec->expendable = expendable;
    rec->room = expendable ? rec->capacity / 4 * 3 : rec->capacity;
    rec->dropping = rec->broken;
    rec->spoilt = rec->split = rec->timed = rec->needs_comma = rec->depth = 0;
    rec->id[0] = 0;
    sightline_keep_(rec->type, sizeof rec->type, type);
    sightline_open(rec, NULL, '{');
    sightline_text(rec, "type", type);
}

/* A record with no time: the match, a unit, a part of the map. It may be larger than the buffer. */
static inline void sightline_begin(sightline_recorder* rec, const char* type)
{
    sightline_begin_(rec, type, 0);
}

/* Ends the open record, or takes it back. Returns whether there was room. */
static inline int sightline_end_(sightline_recorder* rec, int take_back)
{
    sightline_put_(rec, "}\n", 2);
    if (rec->dropping || take_back) {
        rec->used = rec->record_start;
        ++rec->lost;
        rec->broken = rec->broken || (rec->dropping && !rec->expendable);
    }
    if (rec->dropping && rec->expendable) {
        rec->gap_from = rec->in_gap ? rec->gap_from : rec->time;
        rec->gap_last = rec->time;
        rec->in_gap = 1;
    }
    rec->record_start = rec->used;
    return !rec->dropping;
}

/* Says in the log what a spoilt record leaves open. Such a doubt lasts to the end, so each is written once. */
static inline void sightline_own_up_(sightline_recorder* rec, const char* id)
{
    static const char* const kinds[][2] = {{"solid", "map"}, {"terrain", "map"}, {"foliage", "map"}, {"move", "map"},
        {"fire", "shots"}, {"smoke", "smoke"}, {"sound", "sounds"}, {"lamp", "light"}, {"claim", "claims"},
        {"expect", "expectations"}, {"pose", "unit"}, {"set", "unit"}, {"unit", "unit"}, {"match", "unit"},
        {"zone", "unit"}, {"gunner", "unit"}, {"doubt", "unit"}, {"gap", "unit"}, {"time", "unit"}, {"record", NULL}};
    static const char cause[] = " held a number that is not finite, or is too far off\"";
    const int of_one_unit = sightline_is_(rec->type, "unit") && id[0] != 0;
    const double from = rec->timed ? rec->time : 0;
    unsigned kind = 0;
    while (kind + 1 < sizeof kinds / sizeof kinds[0] && !sightline_is_(rec->type, kinds[kind][0]))
        ++kind;
    ++rec->doubted;
    if ((rec->doubts_written >> kind & 1) != 0)
        return;
    rec->doubts_written |= of_one_unit ? 0 : 1U << kind;
    sightline_begin(rec, "doubt");
    sightline_text(rec, "kind", "input");
    sightline_key_(rec, "cause");
    sightline_put_(rec, "\"a ", 3);
    sightline_put_(rec, kinds[kind][0], strlen(kinds[kind][0]));
    sightline_put_(rec, cause, sizeof cause - 1);
    sightline_text(rec, "cure", "find where the game makes that number");
    if (kinds[kind][1] != NULL) {
        sightline_open(rec, "touches", '[');
        sightline_open(rec, NULL, '{');
        sightline_text(rec, "value", kinds[kind][1]);
        sightline_text_if_(rec, "id", of_one_unit ? id : NULL);
        sightline_number(rec, "t", from);
        sightline_close(rec, '}');
        sightline_close(rec, ']');
    }
    sightline_end_(rec, 0);
}

/* Returns whether the record was kept as it was given. */
static inline int sightline_commit(sightline_recorder* rec)
{
    /* Without its match or its units a log cannot be read, and what has been flushed cannot be taken back. */
    const int spoilt = rec->spoilt;
    const int take_back
        = spoilt && !rec->split && !sightline_is_(rec->type, "match") && !sightline_is_(rec->type, "unit");
    char id[sizeof rec->id];
    int had_room;
    if (take_back && !rec->dropping)
        rec->used = rec->record_start;
    had_room = sightline_end_(rec, take_back);
    if (!had_room || !spoilt)
        return had_room;
    sightline_keep_(id, sizeof id, rec->id);
    if (sightline_is_(rec->type, "pose") && id[0] != 0) {
        sightline_begin_(rec, "absent", 1);
        sightline_number(rec, "t", rec->time);
        sightline_text(rec, "id", id);
        sightline_end_(rec, 0);
    } else {
        sightline_own_up_(rec, id);
    }
    return 0;
}

static inline void sightline_end_gap_(sightline_recorder* rec, double until)
{
    rec->in_gap = 0;
    sightline_begin(rec, "gap");
    sightline_number(rec, "t", rec->gap_from);
    sightline_number(rec, "until", until);
    sightline_commit(rec);
}

/* A record of something that happens at `time`, in seconds since the match began. */
static inline void sightline_begin_at(sightline_recorder* rec, const char* type, double time)
{
    const int expendable = strcmp(type, "pose") == 0 || strcmp(type, "claim") == 0 || strcmp(type, "probe") == 0;
    const int is_finite = sightline_power_(time) != 1024;
    /* A gap ends with a whole tick, and only once there is room for more than a record or two. */
    if (expendable && rec->in_gap && is_finite && time > rec->gap_last && rec->used <= rec->capacity / 4)
        sightline_end_gap_(rec, time);
    sightline_begin_(rec, type, expendable);
    rec->timed = 1;
    if (is_finite)
        rec->time = time;
    else
        sightline_keep_(rec->type, sizeof rec->type, "time");
    rec->dropping = rec->dropping || (expendable && rec->in_gap);
    sightline_number(rec, "t", time);
}

/* A call for each record. After one that is named sightline_begin_*, add any further fields and commit.
 * Points and sizes are in the engine's axes and units. A map record that appears later takes a further field "t". */

/* `axes` is "unreal", "unity" or "godot", or NULL for metres with X east, Y north and Z up. */
static inline void sightline_begin_match(sightline_recorder* rec, const char* axes, double tick_rate)
{
    rec->furthest = sightline_is_(axes, "unreal") ? 1e10 : 1e8;
    sightline_begin(rec, "match");
    sightline_text_if_(rec, "axes", axes);
    sightline_number(rec, "tickRate", tick_rate);
}

static inline void sightline_begin_unit(sightline_recorder* rec, const char* id, const char* team)
{
    sightline_begin(rec, "unit");
    sightline_text(rec, "id", id);
    sightline_text(rec, "team", team);
}

static inline void sightline_begin_box_(sightline_recorder* rec, const char* type, const char* id,
    const double center[3], const double size[3], const double rotation[4])
{
    sightline_begin(rec, type);
    sightline_text(rec, "id", id);
    sightline_numbers(rec, "center", center, 3);
    sightline_numbers(rec, "size", size, 3);
    if (rotation != NULL)
        sightline_numbers(rec, "rot", rotation, 4);
}

/* A box in the world. `size` is whole edges, with any scale applied. `rotation` is a quaternion, or NULL. */
static inline void sightline_begin_solid(
    sightline_recorder* rec, const char* id, const double center[3], const double size[3], const double rotation[4])
{
    sightline_begin_box_(rec, "solid", id, center, size, rotation);
}

static inline void sightline_begin_foliage(
    sightline_recorder* rec, const char* id, const double center[3], const double size[3], const double rotation[4])
{
    sightline_begin_box_(rec, "foliage", id, center, size, rotation);
}

static inline void sightline_begin_zone(
    sightline_recorder* rec, const char* id, const double center[3], const double size[3], const double rotation[4])
{
    sightline_begin_box_(rec, "zone", id, center, size, rotation);
}

/* A solid of triangles. `vertices` has three numbers for each vertex, and `corners` three for each triangle. */
static inline void sightline_begin_mesh(sightline_recorder* rec, const char* id, const double* vertices,
    size_t vertex_count, const unsigned* corners, size_t triangle_count)
{
    sightline_begin(rec, "solid");
    sightline_text(rec, "id", id);
    sightline_rows(rec, "vertices", vertices, vertex_count, 3);
    sightline_open(rec, "triangles", '[');
    for (size_t triangle = 0; triangle < triangle_count; ++triangle) {
        sightline_open(rec, NULL, '[');
        for (size_t corner = 0; corner < 3; ++corner)
            sightline_unsigned(rec, NULL, corners[triangle * 3 + corner]);
        sightline_close(rec, ']');
    }
    sightline_close(rec, ']');
}

/* `origin` is the south-west sample. Rows run from south to north, and each from west to east. NaN is unknown. */
static inline void sightline_begin_terrain(sightline_recorder* rec, const char* id, const double origin[2], double cell,
    const double* heights, size_t rows, size_t columns)
{
    sightline_begin(rec, "terrain");
    sightline_text(rec, "id", id);
    sightline_numbers(rec, "origin", origin, 2);
    sightline_number(rec, "cell", cell);
    sightline_rows(rec, "heights", heights, rows, columns);
}

static inline void sightline_begin_lamp(
    sightline_recorder* rec, const char* id, const double position[3], double radius)
{
    sightline_begin(rec, "lamp");
    sightline_text(rec, "id", id);
    sightline_numbers(rec, "pos", position, 3);
    sightline_number(rec, "radius", radius);
}

static inline void sightline_begin_guide(sightline_recorder* rec, const char* layer)
{
    sightline_begin(rec, "guide");
    sightline_text(rec, "layer", layer);
}

/* A ray that the game's own physics cast, against which `sightline validate` tests the map. */
static inline int sightline_probe(
    sightline_recorder* rec, double time, const double from[3], const double to[3], int blocked)
{
    sightline_begin_at(rec, "probe", time);
    sightline_numbers(rec, "from", from, 3);
    sightline_numbers(rec, "to", to, 3);
    sightline_flag(rec, "blocked", blocked);
    return sightline_commit(rec);
}

/* Something that the game knows to be missing. It leaves `value` open, such as "obstacle" or "shots": for the unit
 * `id` or with NULL for all, and within `radius` of `place` or with NULL everywhere. */
static inline int sightline_doubt(sightline_recorder* rec, const char* cause, const char* cure, const char* value,
    const char* id, const double place[3], double radius)
{
    sightline_begin(rec, "doubt");
    sightline_text(rec, "kind", "input");
    sightline_text(rec, "cause", cause);
    sightline_text_if_(rec, "cure", cure);
    sightline_open(rec, "touches", '[');
    sightline_open(rec, NULL, '{');
    sightline_text(rec, "value", value);
    sightline_text_if_(rec, "id", id);
    if (place != NULL) {
        sightline_rows(rec, "place", place, 1, 3);
        sightline_number(rec, "radius", radius);
    }
    sightline_close(rec, '}');
    sightline_close(rec, ']');
    return sightline_commit(rec);
}

static inline void sightline_begin_event_(sightline_recorder* rec, const char* type, double time, const char* id)
{
    sightline_begin_at(rec, type, time);
    sightline_text(rec, "id", id);
}

/* `rotation` is the engine's quaternion x, y, z, w. `turret` and `gun` are degrees from the hull, clockwise and up. */
static inline int sightline_pose(sightline_recorder* rec, double time, const char* id, const double position[3],
    const double rotation[4], double turret, double gun)
{
    sightline_begin_event_(rec, "pose", time, id);
    sightline_numbers(rec, "pos", position, 3);
    sightline_numbers(rec, "rot", rotation, 4);
    sightline_number(rec, "turret", turret);
    sightline_number(rec, "gun", gun);
    return sightline_commit(rec);
}

/* The same for someone whose head turns. `bearing` and `elevation` are degrees, clockwise from north and up. */
static inline int sightline_pose_looking(sightline_recorder* rec, double time, const char* id, const double position[3],
    const double rotation[4], double bearing, double elevation)
{
    const double look[2] = {bearing, elevation};
    sightline_begin_event_(rec, "pose", time, id);
    sightline_numbers(rec, "pos", position, 3);
    sightline_numbers(rec, "rot", rotation, 4);
    sightline_numbers(rec, "look", look, 2);
    return sightline_commit(rec);
}

/* Variables of a unit, or with a NULL id of the world. Write them as fields, and end with sightline_commit_set. */
static inline void sightline_begin_set(sightline_recorder* rec, double time, const char* id)
{
    sightline_begin_at(rec, "set", time);
    sightline_text_if_(rec, "id", id);
    sightline_open(rec, "vars", '{');
}

static inline int sightline_commit_set(sightline_recorder* rec)
{
    sightline_close(rec, '}');
    return sightline_commit(rec);
}

/* Where a box solid or foliage is now. `yaw` is degrees clockwise from north. */
static inline int sightline_move(
    sightline_recorder* rec, double time, const char* id, const double center[3], double yaw)
{
    sightline_begin_event_(rec, "move", time, id);
    sightline_numbers(rec, "center", center, 3);
    sightline_number(rec, "yaw", yaw);
    return sightline_commit(rec);
}

static inline int sightline_sound(sightline_recorder* rec, double time, const char* id, double loudness)
{
    sightline_begin_event_(rec, "sound", time, id);
    sightline_number(rec, "loudness", loudness);
    return sightline_commit(rec);
}

/* The team `to` begins or ceases to be shown whatever the team `from` is. */
static inline int sightline_share(sightline_recorder* rec, double time, const char* from, const char* to, int on)
{
    sightline_begin_at(rec, "share", time);
    sightline_text(rec, "from", from);
    sightline_text(rec, "to", to);
    sightline_flag(rec, "on", on);
    return sightline_commit(rec);
}

/* Any record that has only a time and an id. */
static inline int sightline_event(sightline_recorder* rec, const char* type, double time, const char* id)
{
    sightline_begin_event_(rec, type, time, id);
    return sightline_commit(rec);
}

/* `origin` and `velocity` are those of the shell, or NULL. */
static inline int sightline_fire(
    sightline_recorder* rec, double time, const char* id, const double origin[3], const double velocity[3])
{
    sightline_begin_event_(rec, "fire", time, id);
    if (origin != NULL)
        sightline_numbers(rec, "origin", origin, 3);
    if (velocity != NULL)
        sightline_numbers(rec, "velocity", velocity, 3);
    return sightline_commit(rec);
}

/* `by` is another unit, or NULL. */
static inline int sightline_hit(sightline_recorder* rec, double time, const char* id, const char* by)
{
    sightline_begin_event_(rec, "hit", time, id);
    sightline_text_if_(rec, "by", by);
    return sightline_commit(rec);
}

static inline int sightline_destroyed(sightline_recorder* rec, double time, const char* id, const char* by)
{
    sightline_begin_event_(rec, "destroyed", time, id);
    sightline_text_if_(rec, "by", by);
    return sightline_commit(rec);
}

/* A destroyed unit lives again at its next pose. */
static inline int sightline_spawn(sightline_recorder* rec, double time, const char* id)
{
    sightline_begin_event_(rec, "spawn", time, id);
    return sightline_commit(rec);
}

/* The unit's position is unknown until its next pose. */
static inline int sightline_absent(sightline_recorder* rec, double time, const char* id)
{
    sightline_begin_event_(rec, "absent", time, id);
    return sightline_commit(rec);
}

/* A solid, foliage, lamp or terrain tile is gone. */
static inline int sightline_remove(sightline_recorder* rec, double time, const char* id)
{
    sightline_begin_event_(rec, "remove", time, id);
    return sightline_commit(rec);
}

static inline int sightline_burning(sightline_recorder* rec, double time, const char* id, int on)
{
    sightline_begin_event_(rec, "burning", time, id);
    sightline_flag(rec, "on", on);
    return sightline_commit(rec);
}

/* `id` is a lamp. */
static inline int sightline_switch(sightline_recorder* rec, double time, const char* id, int on)
{
    sightline_begin_event_(rec, "switch", time, id);
    sightline_flag(rec, "on", on);
    return sightline_commit(rec);
}

static inline int sightline_designate(sightline_recorder* rec, double time, const char* id, const char* target)
{
    sightline_begin_event_(rec, "designate", time, id);
    sightline_text(rec, "target", target);
    return sightline_commit(rec);
}

/* `part` is "sight", "gunner" or "loader". */
static inline int sightline_damage(sightline_recorder* rec, double time, const char* id, const char* part)
{
    sightline_begin_event_(rec, "damage", time, id);
    sightline_text(rec, "part", part);
    return sightline_commit(rec);
}

static inline void sightline_begin_smoke(
    sightline_recorder* rec, double time, const double center[3], double radius, double duration)
{
    sightline_begin_at(rec, "smoke", time);
    sightline_numbers(rec, "center", center, 3);
    sightline_number(rec, "radius", radius);
    sightline_number(rec, "duration", duration);
}

static inline void sightline_begin_gunner(sightline_recorder* rec, double time, const char* id, const char* action)
{
    sightline_begin_event_(rec, "gunner", time, id);
    sightline_text(rec, "action", action);
}

/* A stretch for which the game has no poses. */
static inline int sightline_gap(sightline_recorder* rec, double time, double until)
{
    sightline_begin_at(rec, "gap", time);
    sightline_number(rec, "until", until);
    return sightline_commit(rec);
}

/* The server has begun or ceased to show `target` to `team`. */
static inline int sightline_claim(
    sightline_recorder* rec, double time, const char* team, const char* target, int spotted)
{
    sightline_begin_at(rec, "claim", time);
    sightline_text(rec, "team", team);
    sightline_text(rec, "target", target);
    sightline_flag(rec, "spotted", spotted);
    return sightline_commit(rec);
}

/* One check that the server made. It may go on with an object "terms", and a list "rays" of sightline_ray. */
static inline void sightline_begin_check(
    sightline_recorder* rec, double time, const char* observer, const char* target, int spotted)
{
    sightline_begin_at(rec, "claim", time);
    sightline_text(rec, "observer", observer);
    sightline_text(rec, "target", target);
    sightline_flag(rec, "spotted", spotted);
}

static inline void sightline_ray(sightline_recorder* rec, const double from[3], const double to[3], int open)
{
    sightline_open(rec, NULL, '{');
    sightline_numbers(rec, "from", from, 3);
    sightline_numbers(rec, "to", to, 3);
    sightline_flag(rec, "open", open);
    sightline_close(rec, '}');
}

/* The state that the server gives a guard's meter. */
static inline int sightline_alert(
    sightline_recorder* rec, double time, const char* observer, const char* target, const char* state)
{
    sightline_begin_at(rec, "claim", time);
    sightline_text(rec, "means", "alert");
    sightline_text(rec, "observer", observer);
    sightline_text(rec, "target", target);
    sightline_text(rec, "state", state);
    return sightline_commit(rec);
}

/* Where the server says that a shell of `observer` landed. */
static inline int sightline_impact(sightline_recorder* rec, double time, const char* observer, const double position[3])
{
    sightline_begin_at(rec, "claim", time);
    sightline_text(rec, "means", "impact");
    sightline_text(rec, "observer", observer);
    sightline_numbers(rec, "pos", position, 3);
    return sightline_commit(rec);
}

/* A settled verdict, for `sightline verify`. `note` may be NULL. */
static inline int sightline_expect(
    sightline_recorder* rec, double time, const char* observer, const char* target, int spotted, const char* note)
{
    sightline_begin_at(rec, "expect", time);
    sightline_text(rec, "observer", observer);
    sightline_text(rec, "target", target);
    sightline_flag(rec, "spotted", spotted);
    sightline_text_if_(rec, "note", note);
    return sightline_commit(rec);
}

/* Ends the match and flushes. Returns whether everything is written and `doubted` is 0. After a full disk,
 * sightline_flush may be tried again. */
static inline int sightline_finish(sightline_recorder* rec, double time)
{
    if (rec->in_gap)
        sightline_end_gap_(rec, (sightline_power_(time) != 1024 ? time : rec->gap_last) + 1);
    sightline_begin_at(rec, "end", time);
    sightline_commit(rec);
    return sightline_flush(rec) && rec->doubted == 0;
}

#endif
