// Tells Emscripten's linker of the page's functions. src/services.ts has their bodies.
/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
    page_unpack: function (...values) {
        return Module.services.unpack(...values);
    },
    page_size_in_pack: function (...values) {
        return Module.services.sizeInPack(...values);
    },
    page_read_from_pack: function (...values) {
        return Module.services.readFromPack(...values);
    },
    page_parse_json: function (...values) {
        return Module.services.parseJson(...values);
    },
    page_play_sound: function (...values) {
        return Module.services.playSound(...values);
    },
    page_note: function (...values) {
        return Module.services.note(...values);
    },
});
