-- Makes a game frame of each VBL of any test program, so that there is something to look ahead to.
return {
    api = 1,
    name = "Every VBL",
    signature = { [0] = "46fc 2300 6002 4e73" },
    hooks = {
        [6] = function()
            draw.present(0x70000)
        end,
    },
}
