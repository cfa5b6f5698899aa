/* Parses a document with attributes, entities and namespaces, a piece at a time.  */
#include "driver.h"

#include "expat.h"

enum { RECORDS = 2500, PIECE = 4096 };

static long elements, attributes, characters;

static void on_element(void *data, const XML_Char *name, const XML_Char **pairs)
{
    elements += !data && *name;
    for (; *pairs; pairs += 2)
        attributes++;
}

static void on_text(void *data, const XML_Char *text, int length)
{
    characters += !data && text ? length : 0;
}

int main(void)
{
    static char document[RECORDS * 250];
    int length = sprintf(document, "<!DOCTYPE all [<!ENTITY me 'an entity'>]><all xmlns:n='n'>");
    for (int i = 0; i < RECORDS; i++) {
        unsigned char words[81] = "";
        make_text(words, sizeof words - 1);
        length += sprintf(document + length,
                          "<n:row id='%d' n:key=\"%x &amp; y\"><c%d/>%s&me;<!-- note --></n:row>\n",
                          i, next_random(), i % 50, words);
    }
    length += sprintf(document + length, "</all>");
    for (int namespaces = 0; namespaces < 2; namespaces++) {
        XML_Parser parser = namespaces ? XML_ParserCreateNS(NULL, '|') : XML_ParserCreate(NULL);
        XML_SetHashSalt(parser, 1);
        XML_SetStartElementHandler(parser, on_element);
        XML_SetCharacterDataHandler(parser, on_text);
        for (int at = 0; at < length; at += PIECE) {
            int last = at + PIECE >= length;
            CHECK(XML_Parse(parser, document + at, last ? length - at : PIECE, last));
        }
        XML_ParserFree(parser);
    }
    CHECK(elements == 2 * (2 * RECORDS + 1));
    printf("%ld attributes, %ld characters\n", attributes, characters);
}
