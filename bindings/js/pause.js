// A library for Emscripten's linker: the one function that entry.c imports.

/* global mergeInto, LibraryManager, Asyncify, Module */
mergeInto(LibraryManager.library, {
  pause_for_messages__deps: ["$Asyncify"],
  pause_for_messages__async: true,
  pause_for_messages: function () {
    return Asyncify.handleAsync(Module["pause"]);
  },
});
