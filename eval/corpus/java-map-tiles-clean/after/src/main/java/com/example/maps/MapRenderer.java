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
        List<List<CompletableFuture<byte[]>>> pending = IntStream.range(0, rows)
                .mapToObj(y -> startRow(columns, y))
                .toList();
        return pending.stream().map(row -> row.stream().map(CompletableFuture::join).toList()).toList();
    }

    private List<CompletableFuture<byte[]>> startRow(int columns, int y) {
        return IntStream.range(0, columns)
                .mapToObj(x -> CompletableFuture.supplyAsync(() -> painter.paint(x, y), pool))
                .toList();
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
