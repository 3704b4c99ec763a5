-- Hooks that learn what a routine draws by rehearsing it, so they need to know nothing of its data.
-- `burnish probe` writes profiles with these; docs/probe.md describes them.
local routine = {}

local WIDTH, HEIGHT = 320, 200

local passes = {} -- how often each hook is about to be met inside a routine that is already captured
local presented, drawn_into

local function signed(word)
    return (word + 0x8000 & 0xffff) - 0x8000
end

-- Returns a function of the base that gives the word's key for a nudge, and its value.
local function locator(place)
    if type(place) == "number" then
        return function(base)
            return base + place, ram.s16(base + place)
        end
    end
    local register, high = place:match("^([ad][0-7])(.*)$")
    if register and (high == "" or high == ".high") then
        return function()
            return place, signed(cpu[register] >> (high == "" and 0 or 16))
        end
    end
    local offset, inner = place:match("^(%-?%d+)%((.+)%)$")
    local slot, pointer = (inner or ""):match("^(%-?%d*)%(?(a[0-7])%)?$")
    if not pointer then
        error(("'%s' is no place: write d0, d0.high, 6(a7), 2(4(a7)) or an offset"):format(place), 0)
    end
    offset, slot = tonumber(offset), tonumber(slot)
    return function()
        local address = (slot and ram.u32(cpu[pointer] + slot) or cpu[pointer]) + offset & 0xffffff
        return address, ram.s16(address)
    end
end

-- The same sprite from the middle of the screen, where no edge cuts it, moved back to its place.
-- It goes by whole words, since a routine may have a way for each pixel of a word.
local function whole_sprite(spec, axes, from_x, from_y)
    local across, down = (WIDTH // 2 - from_x) // 16 * 16, (HEIGHT // 2 - from_y) // 2 * 2
    local nudge = { [axes.x] = across * (spec.x_scale or 1), [axes.y] = down * (spec.y_scale or 1) }
    local pieces = image.drawn({ nudge = nudge, transparent = spec.transparent })
    if not pieces or #pieces ~= 1 then
        return nil
    end
    pieces[1].x, pieces[1].y = pieces[1].x - across, pieces[1].y - down
    return pieces[1], pieces.screen
end

local function sides(piece)
    return piece.x, piece.y, piece.x + piece.image.width, piece.y + piece.image.height
end

local function uncut(spec, axes, seen)
    local left, top, right, bottom = sides(seen)
    local whole = whole_sprite(spec, axes, (left + right) // 2, (top + bottom) // 2)
    if not whole then
        return seen
    end
    local far_left, far_top, far_right, far_bottom = sides(whole)
    if far_left > left or far_top > top or far_right < right or far_bottom < bottom then
        return seen
    end
    -- A side that only lost its widest rows to another edge was not cut itself.
    local cut_across = far_left < 0 or far_right > WIDTH
    local cut_along = far_top < 0 or far_bottom > HEIGHT
    local lost_rows, lost_columns = top - far_top + far_bottom - bottom, left - far_left + far_right - right
    whole.clip = { 0, 0, WIDTH, HEIGHT }
    if cut_across or cut_along then
        return whole
    elseif lost_rows >= lost_columns then
        whole.clip[2], whole.clip[4] = far_top < top and top or 0, far_bottom > bottom and bottom or HEIGHT
    else
        whole.clip[1], whole.clip[3] = far_left < left and left or 0, far_right > right and right or WIDTH
    end
    return whole
end

-- So that it can slide in, and out.
local function beyond_the_edge(spec, axes, x, y)
    local whole, screen = whole_sprite(spec, axes, math.floor(x), math.floor(y))
    if not whole then
        return {}
    end
    local left, top, right, bottom = sides(whole)
    return (right <= 0 or bottom <= 0 or left >= WIDTH or top >= HEIGHT) and { whole, screen = screen } or {}
end

local function put(spec, pieces, x, y)
    drawn_into = pieces.screen or drawn_into
    draw.canvas(pieces.screen)
    local hint = spec.hint and cpu[spec.hint]
    for index, piece in ipairs(pieces) do
        piece.hint, piece.part = hint, hint and index
        if x and #pieces == 1 then
            piece.origin_x, piece.origin_y, piece.x, piece.y = x - piece.x, y - piece.y, x, y
        end
        draw[spec.class or "object"](piece)
    end
end

-- A hook for the entry of a routine that draws one sprite, or several.
function routine.sprite(spec)
    local locate_x, locate_y = spec.x and locator(spec.x), spec.y and locator(spec.y)
    return function(base)
        if (passes[cpu.pc] or 0) > 0 then
            passes[cpu.pc] = passes[cpu.pc] - 1
            return
        end
        local pieces = image.drawn({ transparent = spec.transparent })
        if not pieces then
            return
        end
        for _, address in ipairs(pieces.hooks_passed) do
            passes[address] = (passes[address] or 0) + 1
        end
        if not (locate_x and locate_y) then
            return put(spec, pieces)
        end
        local x_key, x = locate_x(base)
        local y_key, y = locate_y(base)
        local axes = { x = x_key, y = y_key }
        x, y = x // (spec.x_scale or 1) + (spec.x_offset or 0), y // (spec.y_scale or 1) + (spec.y_offset or 0)
        if #pieces == 1 then
            pieces[1] = uncut(spec, axes, pieces[1])
        elseif #pieces == 0 and not spec.scrolls then
            pieces = beyond_the_edge(spec, axes, x, y)
        end
        put(spec, pieces, not spec.scrolls and x, y)
    end
end

-- For `on_vbl`: a frame is complete when the game has set another buffer to be shown.
function routine.present_on_flip()
    if video.base ~= presented then
        presented = video.base
        draw.present(presented)
    end
end

-- For `on_vbl`, in a game with one screen: whatever it drew in this VBL is a frame.
function routine.present_when_drawn()
    if drawn_into then
        draw.present(drawn_into)
        drawn_into = nil
    end
end

return routine
