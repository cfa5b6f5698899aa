/* GCC gives plugins dwarf2out.h, but not this header, which that one includes.  Here are the types
   that it names, and those of the DWARF standard's codes that we use.  */
#pragma once

enum dwarf_attribute : int;
enum dwarf_tag : int;
enum dwarf_call_frame_info : int {
    DW_CFA_offset_extended = 0x05,
    DW_CFA_remember_state = 0x0a,
    DW_CFA_restore_state = 0x0b,
    DW_CFA_def_cfa = 0x0c,
    DW_CFA_def_cfa_register = 0x0d,
    DW_CFA_def_cfa_offset = 0x0e,
    DW_CFA_def_cfa_expression = 0x0f,
    DW_CFA_expression = 0x10,
    DW_CFA_offset_extended_sf = 0x11,
    DW_CFA_offset = 0x80,
};
enum dwarf_location_atom {
    DW_OP_consts = 0x11,
    DW_OP_plus = 0x22,
    DW_OP_breg0 = 0x70,
    DW_OP_hi_user = 0xff
};
