#include "gcc/gcc.h"

#include <iconv.h>

#include "gcc/record/json.h"

void append_text(vec<char> *text, const char *more)
{
    size_t length = strlen(more);
    text->safe_grow(text->length() + length);
    memcpy(text->end() - length, more, length);
}

/* The length of the UTF-8 character that starts TEXT, or 0.  */
static size_t character_length(const char *text)
{
    static iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    enum { LONGEST = 4, LAST_CHARACTER = 0x10ffff };
    wchar_t character = 0;
    char *in = const_cast<char *>(text), *out = (char *)&character;
    size_t unread = strnlen(text, LONGEST), room = sizeof character;
    iconv(decoder, &in, &unread, &out, &room);
    return character > LAST_CHARACTER ? 0 : in - text;
}

static json::value *escaped(const char *text, bool is_path)
{
    auto_vec<char, 128> clean;
    while (unsigned char byte = *text) {
        bool control = ISCNTRL(byte) && byte != '\t';
        size_t length = byte > SCHAR_MAX ? character_length(text) : !control;
        if (!length || (is_path && byte == '%') || (byte == '\\' && !json_keeps_backslashes())) {
            char code[4];
            snprintf(code, sizeof code, "%%%02X", byte);
            append_text(&clean, code);
            text++;
            continue;
        }
        while (length--)
            clean.safe_push(*text++);
    }
    clean.safe_push('\0');
    return new json::string(clean.address());
}

json::value *json_text(const char *text)
{
    return escaped(text, false);
}

json::value *json_path(const char *path)
{
    return escaped(path, true);
}

json::value *json_count(long number)
{
    return new json::integer_number(number);
}

json::value *json_real(double number)
{
    return new json::float_number(number);
}

json::value *json_flag(bool truth)
{
    return new json::literal(truth);
}

json::object *add_object(json::object *parent, const char *key)
{
    json::object *child = new json::object;
    parent->set(key, child);
    return child;
}

json::object *add_object(json::array *parent)
{
    json::object *child = new json::object;
    parent->append(child);
    return child;
}

json::array *add_array(json::object *parent, const char *key)
{
    json::array *child = new json::array;
    parent->set(key, child);
    return child;
}

void json_write(vec<char> *text, json::value *value)
{
    pretty_printer printer;
    print_json(value, &printer);
    append_text(text, pp_formatted_text(&printer));
    delete value;
}
