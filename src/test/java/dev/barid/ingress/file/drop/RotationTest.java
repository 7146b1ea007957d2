package dev.barid.ingress.file.drop;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RotationTest {
    private final Rotation rotation = new Rotation(3);

    @Test
    void aLongListIsTakenInTurnsEvenWhenItShrinks() {
        List<Integer> seven = List.of(1, 2, 3, 4, 5, 6, 7);

        assertThat(rotation.next(seven)).containsExactly(1, 2, 3);
        assertThat(rotation.next(seven)).containsExactly(4, 5, 6);
        assertThat(rotation.next(seven.subList(0, 4))).containsExactly(3, 4, 1);
    }

    @Test
    void aShortListIsTakenWholeEachTime() {
        assertThat(rotation.next(List.of(1, 2))).containsExactly(1, 2);
        assertThat(rotation.next(List.of(1, 2))).containsExactly(1, 2);
    }
}
