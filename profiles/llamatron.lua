-- Llamatron (Jeff Minter, 1991), the 1 MB shareware version.
--
-- One routine draws every sprite. The walls, the score and all text are left to the residual.

local SPRITE = 0x6062 -- A0 sprite, A1 screen, D0 x, D1 y, D2 mode, D3 and D4 spread
local SPRITE_SAVING_REGISTERS = 0x5a74 -- where a wrapper that saves 11 registers goes on
local PAGE_FLIP = 0x5e0c -- D0 is the screen's address over 256
local NEW_ALIEN = { 0x1b62, 0x2026, 0x3340, 0x4618, 0x4b86, 0x549a } -- A0
local NEW_BULLET = { 0xf86, 0x1002, 0x105a, 0x10bc, 0x112c, 0x1184, 0x2c20 } -- A0
-- Where the loops over things begin and end, and the register that holds the thing.
local LOOPS = {
    [0x1d2e] = "a3", -- bullets
    [0x1d72] = false,
    [0x63b4] = "a6", -- aliens and beasties
    [0x642a] = false,
    [0x66f2] = "a3", -- the title's camels
    [0x6744] = false,
}

local SCREEN_WIDTH = 320
local HEADER_SIZE, GROUP_SIZE = 12, 8

local owner_register = false
local calls = {} -- in this frame, by owner and caller

local function caller(base)
    local address = ram.u32(cpu.a7) - base
    if address == SPRITE_SAVING_REGISTERS then
        return ram.u32(cpu.a7 + 4 + 11 * 4) - base
    end
    return address
end

-- One thing may be several sprites, which are told apart by the code that draws them.
local function next_part(owner, base)
    local site = caller(base)
    local key = owner << 24 | site & 0xffffff
    calls[key] = (calls[key] or 0) + 1
    return (site << 8 | calls[key]) << 8
end

local function decode(sprite, groups, first_row, rows)
    return image.planar({
        address = sprite + HEADER_SIZE + first_row * groups * GROUP_SIZE,
        width = groups * 16,
        height = rows,
        transparent = 0,
    })
end

-- Things appear and explode as their rows, spread apart: by D3 lines each, and D3 * D4 columns.
local function draw_rows(sprite, last_row, hint, part)
    local mode, down = cpu.d2w, cpu.d3w
    local across = down * cpu.d4w
    local x = cpu.d0w - ram.u16(sprite + 6) // 2 - last_row // 2 * across
    local y = cpu.d1w
    if mode == 1 then
        y = y - last_row // 2 * down
    elseif mode > 1 then
        y = y + last_row - last_row * down
    end
    if down == 1 and across == 0 and x >= 0 and x < SCREEN_WIDTH - 16 then
        draw.object({ image = decode(sprite, 1, 0, last_row + 1), x = x, y = y, hint = hint, part = part })
        return
    end
    -- A row that is off the side is not drawn, and its pixels go to the next one that is.
    local rows_used = 0
    for row = 0, last_row do
        local left, top = x + row * across, (y + row * down) % 2048
        if left >= 0 and left < SCREEN_WIDTH - 16 then
            if top < 200 then
                local line = decode(sprite, 1, rows_used, 1)
                draw.object({ image = line, x = left, y = top, hint = hint, part = part + row + 1 })
            end
            rows_used = rows_used + 1
        end
    end
end

local function draw_sprite(base)
    local sprite = cpu.a0
    local groups, last_row = ram.u16(sprite + 2) + 1, ram.u16(sprite + 4)
    if groups > 20 or last_row > 199 then
        return
    end
    local owner = owner_register and cpu[owner_register]
    draw.canvas(cpu.a1)
    if groups == 1 and cpu.d2w >= 0 then
        draw_rows(sprite, last_row, owner or sprite, next_part(owner or sprite, base))
        return
    end
    local x, origin_x = cpu.d0w, ram.u16(sprite + 6) // 2
    -- A sprite that the game has compiled to code is drawn on even columns only.
    if groups == 1 and ram.u16(sprite) == 0 then
        x = x - (x - origin_x) % 2
    end
    draw.object({
        image = decode(sprite, groups, 0, last_row + 1),
        x = x,
        y = cpu.d1w,
        origin_x = origin_x,
        origin_y = last_row // 2,
        hint = owner or nil,
        part = owner and next_part(owner, base) or nil,
    })
end

local hooks = {
    [SPRITE] = draw_sprite,
    [PAGE_FLIP] = function()
        calls = {}
        draw.present(cpu.d0 << 8)
    end,
}
for offset, register in pairs(LOOPS) do
    hooks[offset] = function()
        owner_register = register
    end
end
for _, sites in ipairs({ NEW_ALIEN, NEW_BULLET }) do
    for _, offset in ipairs(sites) do
        hooks[offset] = function()
            draw.renew(cpu.a0)
        end
    end
end

return {
    api = 1,
    name = "Llamatron",
    fingerprints = { "5438f8758c38c8077168f250e2c65ea4e2b6570e" },
    signature = {
        [SPRITE] = "4a42 6a00 0136 4a68 0002",
        [PAGE_FLIP] = "0188 0000 0188 0000",
    },
    hooks = hooks,
}
