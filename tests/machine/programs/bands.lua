-- For bands.s, at the start of its routine "block".
return {
    api = 1,
    name = "Bands",
    signature = { [0] = "3205 c2fc 00a0" },
    hooks = {
        [0] = function()
            if cpu.d0w ~= 0 then
                draw.canvas(0x70000)
                local block = image.indexed({ pixels = string.rep("\1", 256), width = 16, height = 16 })
                draw.object({ image = block, x = 160, y = cpu.d5w, slot = 1 })
                draw.present(0x70000)
            end
        end,
    },
}
