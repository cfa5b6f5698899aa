#include "core/ra/model/scan.h"

#include <stdlib.h>

#include "core/support/format.h"

enum { MAX_LINE = 1 << 16, MAX_QUOTED = 40 };

/* Sums of frequencies times costs stay within the range of a float.  */
static const float greatest_real = 1e12f;

void scan_fail(ra_scanner *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vprintf(s->pool, format, arguments);
    va_end(arguments);
    s->fault = arena_printf(s->pool, "%s:%u: error: %s", s->source.file, s->source.line, message);
    longjmp(s->on_fault, 1);
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* The first character of what comes next, or 0 at the end of the line.  */
static char peek(ra_scanner *s)
{
    while (s->next != s->line_end && is_blank(*s->next))
        s->next++;
    return s->next == s->line_end ? '\0' : *s->next;
}

/* What comes next, up to a blank or one of STOPS.  */
static ra_name peek_word(ra_scanner *s, const char *stops)
{
    peek(s);
    const char *end = s->next;
    while (end != s->line_end && !is_blank(*end) && !(*stops && strchr(stops, *end)))
        end++;
    return (ra_name){s->next, (uint32_t)(end - s->next)};
}

static int quoted_size(ra_name word)
{
    return word.size < MAX_QUOTED ? (int)word.size : MAX_QUOTED;
}

void scan_expected(ra_scanner *s, const char *what)
{
    ra_name word = peek_word(s, "");
    if (!word.size)
        scan_fail(s, "expected %s, but the line ends", what);
    scan_fail(s, "expected %s, but found '%.*s'", what, quoted_size(word), word.bytes);
}

/* Any line may have one, since files may be joined with `cat`.  */
static void skip_byte_order_mark(ra_scanner *s)
{
    static const char mark[] = "\xef\xbb\xbf";
    size_t size = strlen(mark);
    if ((size_t)(s->text_end - s->next_line) >= size && !memcmp(s->next_line, mark, size))
        s->next_line += size;
}

static void take_line(ra_scanner *s)
{
    skip_byte_order_mark(s);
    const char *end = s->next = s->next_line;
    s->source.line++;
    for (; end != s->text_end && *end != '\n' && *end != '\r'; end++) {
        if ((uint8_t)*end < ' ' && *end != '\t')
            scan_fail(s, "byte 0x%02x is not text: the file must be in UTF-8", *end);
        if (end - s->next >= MAX_LINE)
            scan_fail(s, "the line is longer than %d bytes", MAX_LINE);
    }
    const char *comment = memchr(s->next, '#', (size_t)(end - s->next));
    s->line_end = comment ? comment : end;
    bool crlf = s->text_end - end >= 2 && end[0] == '\r' && end[1] == '\n';
    s->next_line = end + (end != s->text_end) + crlf;
}

bool scan_line(ra_scanner *s)
{
    if (peek(s))
        scan_expected(s, "the end of the line");
    while (!peek(s) && s->next_line != s->text_end)
        take_line(s);
    return peek(s);
}

bool scan_section_line(ra_scanner *s)
{
    if (!scan_line(s))
        scan_fail(s, "the file is cut short: its last line must be 'end'");
    const char *start = s->next;
    bool ends = scan_keyword(s, "function") || scan_keyword(s, "answer") || scan_keyword(s, "end");
    s->next = start;
    return !ends;
}

bool scan_at_line_end(ra_scanner *s)
{
    return !peek(s);
}

bool scan_at_digit(ra_scanner *s)
{
    return is_digit(peek(s));
}

static bool continues_word(char c)
{
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '_';
}

bool scan_keyword(ra_scanner *s, const char *keyword)
{
    if (peek(s) != *keyword || !*keyword)
        return false;
    size_t size = strlen(keyword), left = (size_t)(s->line_end - s->next);
    if (size > left || memcmp(s->next, keyword, size) ||
        (size < left && continues_word(s->next[size])))
        return false;
    s->next += size;
    return true;
}

bool scan_sign(ra_scanner *s, char sign)
{
    bool found = peek(s) == sign;
    s->next += found;
    return found;
}

uint32_t scan_one_of(ra_scanner *s, const char *const *words)
{
    for (uint32_t i = 0; words[i]; i++)
        if (scan_keyword(s, words[i]))
            return i;
    return NO_ID;
}

void scan_require(ra_scanner *s, const char *signs)
{
    for (const char *sign = signs; *sign; sign++)
        if (!scan_sign(s, *sign)) {
            char what[MAX_QUOTED];
            snprintf(what, sizeof what, "'%s'", signs);
            scan_expected(s, what);
        }
}

uint32_t scan_choice(ra_scanner *s, const char *const *words, const char *what)
{
    uint32_t index = scan_one_of(s, words);
    if (index == NO_ID)
        scan_expected(s, what);
    return index;
}

uint32_t scan_below(ra_scanner *s, uint32_t limit, const char *what)
{
    if (!scan_at_digit(s))
        scan_expected(s, what);
    ra_name digits = {s->next, 0};
    uint64_t number = 0;
    for (; s->next != s->line_end && is_digit(*s->next); s->next++, digits.size++)
        number = number < limit ? 10 * number + (uint64_t)(*s->next - '0') : limit;
    if (number >= limit)
        scan_fail(s, "expected %s below %u, but found %.*s", what, limit, quoted_size(digits),
                  digits.bytes);
    return (uint32_t)number;
}

float scan_real(ra_scanner *s, const char *what)
{
    ra_name word = peek_word(s, "");
    char text[MAX_QUOTED + 1] = "", *end;
    memcpy(text, word.bytes, (size_t)quoted_size(word));
    float number = strtof(text, &end);
    if (!is_digit(*text) || word.size != end - text)
        scan_expected(s, what);
    if (number > greatest_real)
        scan_fail(s, "expected %s of at most %g, but found %s", what, greatest_real, text);
    s->next += word.size;
    return number;
}

ra_name scan_name(ra_scanner *s, const char *what)
{
    ra_name name = peek_word(s, ":@");
    if (!name.size)
        scan_expected(s, what);
    s->next += name.size;
    return name;
}

uint32_t scan_declared(ra_scanner *s, const ra_names *names, const char *what)
{
    ra_name name = scan_name(s, "a name");
    uint32_t id = ra_find_name(names, name);
    if (id == NO_ID)
        scan_fail(s, "no %s '%.*s' has been declared", what, quoted_size(name), name.bytes);
    return id;
}

const char *scan_function_name(ra_scanner *s)
{
    ra_name word = peek_word(s, "");
    if (!word.size)
        scan_expected(s, "the name of a function");
    char *name = ARENA_ZERO(s->pool, char, word.size + 1), *out = name;
    for (const char *end = s->next + word.size; s->next != end; out++) {
        if ((*out = *s->next++) != '\\')
            continue;
        char digits[3] = "", *after;
        memcpy(digits, s->next, end - s->next >= 2 ? 2 : 0);
        *out = (char)strtol(digits, &after, 16);
        if (after != digits + 2 || !*out)
            scan_expected(s, "two hexadecimal digits after '\\'");
        s->next += 2;
    }
    return name;
}

ra_reg scan_reg(ra_scanner *s)
{
    for (unsigned bank = 0; bank < RA_BANKS; bank++)
        if (peek(s) == *ra_bank_words[bank] && s->line_end - s->next > 1 && is_digit(s->next[1])) {
            s->next++;
            return (ra_reg)(bank * RA_BANK_SIZE + scan_below(s, RA_BANK_SIZE, "a register number"));
        }
    scan_expected(s, "a register such as x0, v0 or p0");
}

void scan_regs(ra_scanner *s, ra_mask regs[RA_BANKS])
{
    memset(regs, 0, RA_BANKS * sizeof *regs);
    if (scan_keyword(s, "none"))
        return;
    do {
        unsigned first = scan_reg(s), last = scan_sign(s, '-') ? scan_reg(s) : first;
        if (last < first || last / RA_BANK_SIZE != first / RA_BANK_SIZE)
            scan_fail(s, "a range of registers must rise, within one bank");
        regs[first / RA_BANK_SIZE] |= ~0U >> (RA_BANK_SIZE - 1 - (last - first))
                                                 << first % RA_BANK_SIZE;
    } while (scan_sign(s, ','));
}

ra_mask scan_regs_of(ra_scanner *s, unsigned bank)
{
    ra_mask regs[RA_BANKS];
    scan_regs(s, regs);
    for (unsigned other = 0; other < RA_BANKS; other++)
        if (other != bank && regs[other])
            scan_fail(s, "only %s registers are allowed here", ra_bank_words[bank]);
    return regs[bank];
}
