package com.example.maps;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

public final class MapRenderer implements AutoCloseable {
    /** Safe to call from several threads. */
    public interface Painter {
        byte[] paint(int x, int y);
    }

    private final Painter painter;
    private final ExecutorService pool = Executors.newFixedThreadPool(4);

    public MapRenderer(Painter painter) {
        this.painter = painter;
    }

    public List<List<byte[]>> render(int columns, int rows) {
        List<CompletableFuture<List<byte[]>>> pending = IntStream.range(0, rows)
                .mapToObj(y -> CompletableFuture.supplyAsync(() -> row(columns, y), pool))
                .toList();
        return pending.stream().map(CompletableFuture::join).toList();
    }

    private List<byte[]> row(int columns, int y) {
        List<CompletableFuture<byte[]>> tiles = IntStream.range(0, columns)
                .mapToObj(x -> CompletableFuture.supplyAsync(() -> painter.paint(x, y), pool))
                .toList();
        return tiles.stream().map(CompletableFuture::join).toList();
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
