/* Users' text in a command that is to be pasted into a shell. */
#ifndef IO_SHELL_WORD_H
#define IO_SHELL_WORD_H

#include "sim/base/text.h"

/* Appends a space and the word: in single quotes if it needs them, and with what cannot be shown
 * spelled out, as $'\x1b'. */
void shell_add_word(text_buffer *line, const char *word);

#endif
