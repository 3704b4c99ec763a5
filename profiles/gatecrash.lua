-- Gatecrash, our own game. docs/gatecrash.md describes each routine and variable.
-- games/gatecrash/port/view.c draws the same quads, and a test holds the two equal.
local glow = require("glow")
local pass_readings = require("gatecrash_readings")
local shooter = require("shooter")
local at = require("gatecrash_symbols")

shooter.use(at)

local CENTRE_X, CENTRE_Y = 160, 100

local KIND_BLAST, KIND_SPARK = 6, 7
local GLOWS = {
    [KIND_BLAST] = {
        size = 56,
        tint = 0xffc878,
        clock = channel.clock(0.45),
        target = { scale = "190%", tint = 0xff5020, alpha = 0 },
    },
    [KIND_SPARK] = { size = 22, tint = 0x90ffe0, clock = channel.clock(0.22), target = { scale = 1.5, alpha = 0 } },
}

local star_depths = {}
local star_mode

-- The game rounds toward the centre. Returns the pixel, and as much of the rest as a phase can hold.
local function project(value, depth, centre)
    local exact = value / depth
    local drawn = exact < 0 and math.ceil(exact) or math.floor(exact)
    -- On the near side of the centre the pixel is a whole one further on than flooring would give.
    local phase = exact < 0 and exact - drawn + 0.999 or exact - drawn
    return centre + drawn, math.max(math.min(phase, 0.999), 0)
end

local function draw_flying_stars(base)
    for index = shooter.STAR_COUNT - 1, 0, -1 do
        local address, across, down, depth = shooter.star(base, index)
        if depth > (star_depths[index] or 0) then
            draw.renew(address)
        end
        star_depths[index] = depth
        local x, phase_x = project(across, depth, CENTRE_X)
        local y, phase_y = project(down, depth, CENTRE_Y)
        local dot = shooter.dot(7 - (depth >> 6))
        draw.star({ image = dot, x = x, y = y, phase_x = phase_x, phase_y = phase_y, slot = address })
    end
end

local function draw_stars(base)
    local mode = ram.u16(base + at.star_mode)
    if mode ~= star_mode then
        draw.cut()
    end
    star_mode = mode
    if mode == 0 then
        for index = shooter.STAR_COUNT - 1, 0, -1 do
            local star = shooter.scrolling_star(base, index)
            star.image = shooter.dot(4 + (index >> 4))
            draw.star(star)
        end
    else
        draw_flying_stars(base)
    end
end

-- From here on, capture notes what lies beneath each thing that is drawn.
local function begin_figures(base)
    draw.canvas(ram.u32(base + at.draw_buffer))
end

local function blit(base)
    begin_figures(base)
    return shooter.blit(base)
end

local function draw_object(base, ink)
    local quad = blit(base)
    quad.slot = cpu.a6 ~= 0 and cpu.a6 or nil
    quad.ink = ink
    draw.object(quad)
    local style = quad.slot and GLOWS[ram.u8(quad.slot)]
    if style then
        glow.draw(style, quad)
    end
end

local function draw_zoomed(base)
    begin_figures(base)
    local scale = ram.s16(base + at.zoom_scale)
    draw.zoom({
        image = shooter.sprite(cpu.a0),
        x = cpu.d0w,
        y = cpu.d1w,
        width = cpu.d2w,
        height = cpu.d3w,
        phase_x = cpu.d4w * scale % 256 / 256,
        phase_y = cpu.d5w * scale % 256 / 256,
        clip = { 0, 0, 320, ram.s16(base + at.clip_bottom) },
        -- Its place in the layout tells a letter from its twins.
        slot = cpu.a0,
        part = cpu.d4w << 16 | cpu.d5w & 0xffff,
    })
end

local function renew_object()
    draw.renew(cpu.a0)
    glow.forget(cpu.a0)
end

return {
    api = 1,
    name = "Gatecrash",
    fingerprints = { (require("gatecrash_fingerprint")) },
    signature = { [0] = "600e 4741 5445 4352 4153 4800" }, -- a branch over "GATECRASH"
    hooks = {
        -- Drawing begins with one of these two, early enough for the pilot to answer by the next step.
        [at.screen_clear] = function(base)
            pass_readings(base)
            draw_stars(base)
        end,
        [at.backdrop_draw] = function(base)
            pass_readings(base)
            draw_stars(base)
            shooter.draw_backdrop(base, ram.s16(base + at.backdrop_cursor), shooter.top(base))
        end,
        [at.tiles_draw] = function(base)
            shooter.draw_map(base, ram.s16(base + at.map_rows))
        end,
        [at.sprite_blit] = draw_object,
        [at.flash_blit] = function(base)
            draw_object(base, shooter.FLASH_COLOUR)
        end,
        [at.zoom_blit] = draw_zoomed,
        [at.hud_draw] = function()
            draw.hud({ image = image.planar({ address = cpu.a0, width = 320, height = 8 }), y = 192 })
        end,
        [at.text_blit] = function(base)
            draw.hud(blit(base))
        end,
        [at.object_allocated] = renew_object,
        [at.object_destroyed] = renew_object,
        [at.wait_and_swap] = function(base)
            draw.condition("level", ram.s16(base + at.level) + 1)
            draw.condition("lives", ram.s16(base + at.lives))
            draw.present(ram.u32(base + at.draw_buffer))
        end,
    },
}
