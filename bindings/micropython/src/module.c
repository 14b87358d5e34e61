// The module's entry point, its errors, and the little of the C library that it needs.
#include "glue.h"

tbWorld *world_in(mp_obj_t buffer) {
    mp_buffer_info_t bytes;
    mp_get_buffer_raise(buffer, &bytes, MP_BUFFER_RW);
    // The heap's blocks are aligned, so the world lies at the very start.
    return bytes.buf;
}

void check(tbWorld *world, tbResult result) {
    if (result == TB_OK) {
        return;
    }
    char text[160];
    tbWorld_GetErrorMessage(world, text, sizeof text);
    // A world keeps its first error, which would otherwise be the message of the next too.
    tbWorld_ClearError(world);
    qstr type = result == TB_ERROR_OUT_OF_MEMORY ? MP_QSTR_WorldFullError
                : result == TB_ERROR_STALE_ID    ? MP_QSTR_RemovedError
                                                 : MP_QSTR_Error;
    mp_raise_type_arg(mp_load_global(type), mp_obj_new_str(text, strlen(text)));
}

mp_obj_t left_out(size_t arg_count, const mp_obj_t *args) {
    mp_raise_NotImplementedError("joints, tile maps, characters and saving need a Pico 2");
}

static void export_all(mp_obj_t functions, const Export *row) {
    for (; row->name != NULL; row++) {
        mp_obj_t name = mp_obj_new_str(row->name, strlen(row->name));
        mp_obj_dict_store(functions, name, MP_OBJ_FROM_PTR(&row->object));
    }
}

// Gathers all functions in a class `_c`, for the Python that follows in the same module.
mp_obj_t mpy_init(mp_obj_fun_bc_t *self, size_t n_args, size_t n_kw, mp_obj_t *args) {
    MP_DYNRUNTIME_INIT_ENTRY
    mp_obj_t functions = mp_obj_new_dict(0);
    export_all(functions, world_exports);
    export_all(functions, body_exports);
    export_all(functions, query_exports);
    mp_obj_t parts[] = {MP_OBJ_NEW_QSTR(MP_QSTR__c), mp_const_empty_tuple, functions};
    mp_store_global(MP_QSTR__c, mp_call_function_n_kw((mp_obj_t)&mp_type_type, 3, 0, parts));
    MP_DYNRUNTIME_INIT_EXIT
}

size_t strlen(const char *text) {
    size_t length = 0;
    while (text[length] != '\0') {
        length++;
    }
    return length;
}

// Rust brings these along only where there is no operating system.
#ifndef __arm__
void *memcpy(void *to, const void *from, size_t size) { return memmove(to, from, size); }
void *memmove(void *to, const void *from, size_t size) {
    return mp_fun_table.memmove_(to, from, size);
}
void *memset(void *to, int byte, size_t size) { return mp_fun_table.memset_(to, byte, size); }

int bcmp(const void *one, const void *other, size_t size) {
    int difference = 0;
    while (size-- > 0) {
        difference |= ((const char *)one)[size] ^ ((const char *)other)[size];
    }
    return difference;
}
#endif
