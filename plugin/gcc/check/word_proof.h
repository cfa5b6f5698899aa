/* Holds each word that `final' writes to the instruction that it stands for.  */
#pragma once

/* LINE is the text that WORD replaces.  */
void verify_word(uint32_t word, const char *line);

/* For a load or store of an integer, whose text is never made.  */
void verify_access_word(uint32_t word, const rtx_insn *insn);
