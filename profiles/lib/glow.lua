-- A light that swells and fades around an object: an addition, which the original art leaves out.
local glow = {}

local SIDE = 48

-- It has no alpha, so it adds its light to what lies beneath.
local function paint_light()
    local pixels = {}
    for y = 1, SIDE do
        for x = 1, SIDE do
            local across, down = (2 * x - SIDE - 1) / SIDE, (2 * y - SIDE - 1) / SIDE
            local nearness = math.max(1 - math.sqrt(across * across + down * down), 0)
            local level = math.floor(255 * nearness * nearness * (3 - 2 * nearness) * nearness ^ 0.5)
            pixels[#pixels + 1] = string.char(level, level, level, 0)
        end
    end
    return image.rgba({ width = SIDE, height = SIDE, pixels = table.concat(pixels) })
end

local light = paint_light()
local channels = {} -- by slot

-- `style` has `size` and `tint` to begin with, and the `clock` and `target` of the fade. Call for
-- each frame in which `quad`, which has a slot, is drawn.
function glow.draw(style, quad)
    if not channels[quad.slot] then
        channels[quad.slot] = channel.new()
        channels[quad.slot]:start(style.clock, style.target)
    end
    draw.object({
        addition = true,
        channel = channels[quad.slot],
        image = light,
        tint = style.tint,
        x = quad.x,
        y = quad.y,
        origin_x = style.size / 2,
        origin_y = style.size / 2,
        width = style.size,
        height = style.size,
        clip = quad.clip,
        slot = quad.slot,
        part = 1,
    })
end

-- Call when the slot is freed, so that its next glow begins afresh.
function glow.forget(slot)
    channels[slot] = nil
end

return glow
