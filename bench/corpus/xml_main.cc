/* A recursive-descent parser: reads a nested document with RapidXML, in two modes.  */
#include "driver.h"

#include <string>

#include <rapidxml/rapidxml.hpp>

static long write_element(std::string &text, int depth)
{
    long weight = next_random() % 1000, sum = weight;
    text += "<item weight=\"" + std::to_string(weight) + "\" note='a &lt; b &#x263a;'>\n";
    for (int i = 0; depth > 0 && i < 4; i++)
        sum += write_element(text, depth - 1);
    if (weight % 3 == 0)
        text += "<!-- a remark -->  some   text &amp; more <![CDATA[<raw>]]><empty/>";
    text += "</item>\n";
    return sum;
}

static long total_weight(const rapidxml::xml_node<> *item)
{
    CHECK(strcmp(item->first_attribute("note")->value(), "a < b \xe2\x98\xba") == 0);
    long sum = atol(item->first_attribute("weight")->value());
    for (auto *child = item->first_node("item"); child; child = child->next_sibling("item"))
        sum += total_weight(child);
    return sum;
}

template <int mode> static long parse(std::string text)
{
    rapidxml::xml_document<> document;
    try {
        document.parse<mode>(&text[0]);
    } catch (const rapidxml::parse_error &) {
        return -1;
    }
    return total_weight(document.first_node("item"));
}

int main()
{
    const int tidy = rapidxml::parse_full | rapidxml::parse_normalize_whitespace |
                     rapidxml::parse_trim_whitespace;
    std::string text = "<?xml version=\"1.0\"?><!DOCTYPE item>";
    long sum = write_element(text, 5);
    for (int i = 0; i < 6; i++) {
        CHECK(parse<rapidxml::parse_default>(text) == sum);
        CHECK(parse<tidy>(text) == sum);
    }
    CHECK(parse<tidy>(text + "<item></other>") == -1);
    printf("%zu bytes, weight %ld\n", text.size(), sum);
}
