-- Sprites, objects, map, backdrop and stars in the layouts of a family of vertical shooters. A
-- profile gives the addresses; docs/gatecrash.md describes the layouts.
local shooter = {}

local WIDTH, HEIGHT = 320, 192
local TILE, MAP_COLUMNS = 16, 20
local STAR_COUNT, STAR_SIZE, STAR_PHASES = 48, 6, 384

shooter.PLAYFIELD = { 0, 0, WIDTH, HEIGHT }
shooter.STAR_COUNT = STAR_COUNT

-- Returns the image, and its origin.
function shooter.sprite(address)
    local width = ram.u16(address + 4)
    local plane_size = (width + 15) // 16 * 2
    local picture = image.planar({
        address = address + 8,
        width = width,
        height = ram.u16(address + 6) + 1,
        group_stride = 2,
        plane_stride = plane_size,
        mask = 4 * plane_size,
        row_stride = 5 * plane_size,
    })
    return picture, ram.s16(address), ram.s16(address + 2)
end

-- The fields of a quad for the blitter's arguments: A0 sprite, D0 x, D1 y.
function shooter.blit(clip_bottom)
    local picture, origin_x, origin_y = shooter.sprite(cpu.a0)
    return {
        image = picture,
        x = cpu.d0w,
        y = cpu.d1w,
        origin_x = origin_x,
        origin_y = origin_y,
        clip = { 0, 0, WIDTH, clip_bottom },
    }
end

local function decode_tile(tiles, word)
    local address = tiles + (word & 0x7fff) * 16
    if word & 0x8000 == 0 then
        return image.planar({ address = address, width = TILE, height = TILE })
    end
    return image.planar({ address = address + 4, width = TILE, height = TILE, mask = -4, group_stride = 12 })
end

-- `top` is the line of the map at the top of the picture. A row more is drawn beyond each edge, for
-- the scroll to bring in.
function shooter.draw_map(map, rows, tiles, top)
    draw.camera({ y = top })
    local decoded = {}
    local quad = { clip = shooter.PLAYFIELD }
    for row = math.max(top // TILE - 1, 0), math.min((top + HEIGHT - 1) // TILE + 1, rows - 1) do
        for column = 0, MAP_COLUMNS - 1 do
            local word = ram.u16(map + (row * MAP_COLUMNS + column) * 2)
            if word ~= 0 then
                decoded[word] = decoded[word] or decode_tile(tiles, word)
                quad.image, quad.x, quad.y = decoded[word], column * TILE, row * TILE - top
                draw.terrain(quad)
            end
        end
    end
end

-- It goes at half the camera's speed. Stars show only through its colour 0, so draw them first.
function shooter.draw_backdrop(address, cursor, top)
    draw.background({
        image = image.planar({
            address = address,
            width = WIDTH,
            height = HEIGHT,
            planes = 2,
            group_stride = HEIGHT * 4,
            row_stride = 4,
            transparent = 0,
        }),
        clip = shooter.PLAYFIELD,
        source_y = cursor,
        wrap_y = HEIGHT,
        phase_y = top % 2 / 2,
        camera = 1,
        parallax_y = 0.5,
    })
end

-- Star `index`, from 0: its address, and the three words of its record.
function shooter.star(stars, index)
    local address = stars + index * STAR_SIZE
    return address, ram.s16(address), ram.s16(address + 2), ram.s16(address + 4)
end

-- `picture_of(index)` gives a star's image. The first star to reach a pixel keeps it, so they are
-- drawn last to first.
function shooter.draw_scrolling_stars(stars, picture_of)
    for index = STAR_COUNT - 1, 0, -1 do
        local address, x, y, phase = shooter.star(stars, index)
        draw.star({
            image = picture_of(index),
            x = x,
            y = y,
            phase_y = phase % STAR_PHASES / STAR_PHASES,
            wrap_y = HEIGHT,
            clip = shooter.PLAYFIELD,
            slot = address,
        })
    end
end

local dots = {}

-- A single pixel.
function shooter.dot(colour)
    dots[colour] = dots[colour] or image.indexed({ width = 1, height = 1, pixels = string.char(colour) })
    return dots[colour]
end

return shooter
