/* Parses JSON, whole and damaged, and walks the trees.  */
#include "driver.h"

#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_json(void);

static long count_nodes(TSNode root)
{
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    long count = 1;
    for (bool more = true; more; count += more) {
        if (ts_tree_cursor_goto_first_child(&cursor))
            continue;
        while (more && !ts_tree_cursor_goto_next_sibling(&cursor))
            more = ts_tree_cursor_goto_parent(&cursor);
    }
    ts_tree_cursor_delete(&cursor);
    return count;
}

int main(void)
{
    static char text[40000];
    int length = sprintf(text, "[0");
    while (length < (int)sizeof text - 200)
        length += sprintf(text + length, ",\n{\"id\": %u, \"tags\": [\"a\\n\", null, %u.5e3]}",
                          next_random(), (unsigned)length);
    text[length++] = ']';
    TSParser *parser = ts_parser_new();
    CHECK(ts_parser_set_language(parser, tree_sitter_json()));
    for (int damaged = 0; damaged < 2; damaged++) {
        TSTree *tree = ts_parser_parse_string(parser, NULL, text, (uint32_t)length);
        CHECK(ts_node_has_error(ts_tree_root_node(tree)) == damaged);
        printf("%ld nodes\n", count_nodes(ts_tree_root_node(tree)));
        ts_tree_delete(tree);
        for (int i = 0; i < 10; i++)
            text[next_random() % length] = '}';
    }
    ts_parser_delete(parser);
}
