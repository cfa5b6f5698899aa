/* Shows dominance to a reader, as text and through Graphviz.  */
#include "gcc/gcc.h"

#include "gcc/dom/analysis.h"

static bool exists(block_id block)
{
    return BASIC_BLOCK_FOR_FN(cfun, block) != nullptr;
}

static void print_name(FILE *out, const char *before, block_id block)
{
    fputs(before, out);
    if (block == NO_ID)
        fputs("none", out);
    else if (block < NUM_FIXED_BLOCKS)
        fputs(block == ENTRY_BLOCK ? "entry" : "exit", out);
    else
        fprintf(out, "%u", block);
}

static void print_block(FILE *out, const dom_analysis *a, block_id block)
{
    print_name(out, "block ", block);
    fputs(": successors {", out);
    CFG_EACH_SUCC (e, &a->graph, block)
        print_name(out, " ", a->graph.edges[*e].to);
    print_name(out, " }, dominator ", a->dominators.idom[block]);
    print_name(out, ", post-dominator ", a->post_dominators.idom[block]);
    fputs(", frontier {", out);
    for (uint32_t i = a->frontiers.start[block]; i < a->frontiers.start[block + 1]; i++)
        print_name(out, " ", a->frontiers.blocks[i]);
    fputs(" }", out);
    if (a->loops.innermost[block] != LOOP_ROOT)
        fprintf(out, ", in loop %u", a->loops.innermost[block]);
    fputc('\n', out);
}

void dom_print(FILE *out, const dom_analysis *a)
{
    fputs(
        "Every path from the entry to a block passes its dominator, and every path from it to the\n"
        "exit its post-dominator; the nearest of each is listed.  Its frontier is where paths "
        "that\n"
        "must pass it meet paths that need not.\n\n",
        out);
    for (block_id b = 0; b < a->graph.n_blocks; b++)
        if (exists(b))
            print_block(out, a, b);
    for (edge_id e = a->graph.n_edges; e < a->reversed.n_edges; e++)
        if (exists(a->reversed.edges[e].to))
            fprintf(out, "block %u cannot reach the exit, so it gets a fake edge there\n",
                    a->reversed.edges[e].to);
    for (loop_id id = 1; id < a->loops.n_loops; id++) {
        const cfg_loop *loop = &a->loops.loops[id];
        fprintf(out, "loop %u: header %u, depth %u", id, loop->header, loop->depth);
        if (loop->parent != LOOP_ROOT)
            fprintf(out, ", inside loop %u", loop->parent);
        fputs(loop->irreducible ? ", irreducible: it has another way in\n" : "\n", out);
    }
    fputc('\n', out);
}

/* One of the three pictures of a function.  */
struct picture {
    FILE *out;
    char name[32];
};

static picture begin_picture(FILE *out, const char *id, const char *title)
{
    picture p = {out, ""};
    snprintf(p.name, sizeof p.name, "%s_%d", id, current_function_funcdef_no);
    fprintf(out, "subgraph cluster_%s {\n\tlabel=\"", p.name);
    for (const char *c = function_name(cfun); *c; c++)
        fprintf(out, *c == '"' || *c == '\\' ? "\\%c" : "%c", *c);
    fprintf(out, ": %s\";\n", title);
    for (int b = 0; b < last_basic_block_for_fn(cfun); b++)
        if (exists(b)) {
            fprintf(out, "\t%s_%d", p.name, b);
            print_name(out, " [label=\"", b);
            fputs("\"];\n", out);
        }
    return p;
}

static void draw_edge(const picture *p, block_id from, block_id to, bool fake)
{
    if (from != NO_ID && exists(from) && exists(to))
        fprintf(p->out, "\t%s_%u -> %s_%u%s;\n", p->name, from, p->name, to,
                fake ? " [style=dotted]" : "");
}

static void draw_tree(FILE *out, const char *id, const char *title, const dom_tree *tree)
{
    picture p = begin_picture(out, id, title);
    for (uint32_t i = 0; i < tree->n_reached; i++)
        draw_edge(&p, tree->idom[tree->preorder[i]], tree->preorder[i], false);
    fputs("}\n", out);
}

void dom_draw(const dom_analysis *a)
{
    const char *path = ACONCAT((dump_file_name, ".dot", nullptr));
    FILE *out = fopen(path, "a");
    if (!out)
        fatal_error(UNKNOWN_LOCATION, "rtlbe: cannot open %qs: %m", path);
    picture flow = begin_picture(out, "flow", "flow graph");
    for (edge_id e = 0; e < a->reversed.n_edges; e++)
        draw_edge(&flow, a->reversed.edges[e].to, a->reversed.edges[e].from, e >= a->graph.n_edges);
    fputs("}\n", out);
    draw_tree(out, "dom", "dominators", &a->dominators);
    draw_tree(out, "postdom", "post-dominators", &a->post_dominators);
    if (fclose(out))
        fatal_error(UNKNOWN_LOCATION, "rtlbe: cannot write %qs: %m", path);
}
