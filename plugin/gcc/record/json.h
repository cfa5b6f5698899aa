/* GCC's JSON writer, for text that may hold any bytes.  A container owns what is put in it.  */
#pragma once

#include <json.h>

/* Bytes that are not UTF-8, and control characters other than a tab, become %XX.  In a path, so
   does `%' itself, which makes that reversible.  */
json::value *json_text(const char *text);
json::value *json_path(const char *path);

json::value *json_count(long number);
json::value *json_real(double number);
json::value *json_flag(bool truth);

/* Each adds an empty container to PARENT, and gives it.  */
json::object *add_object(json::object *parent, const char *key);
json::object *add_object(json::array *parent);
json::array *add_array(json::object *parent, const char *key);

/* Appends VALUE to TEXT, on one line, and deletes it.  */
void json_write(vec<char> *text, json::value *value);

void append_text(vec<char> *text, const char *more);
