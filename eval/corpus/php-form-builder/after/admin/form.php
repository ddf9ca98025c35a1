<?php

declare(strict_types=1);

final class Form
{
    public function __construct(private array $values, private array $errors)
    {
    }

    private function escape(string $text): string
    {
        return htmlspecialchars($text, ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8');
    }

    private function value(string $name): string
    {
        $value = $this->values[$name] ?? '';

        return is_scalar($value) ? (string) $value : '';
    }

    private function attributes(array $attributes): string
    {
        $html = '';
        foreach ($attributes as $name => $value) {
            if ($value === true) {
                $html .= " $name";
            } elseif ($value !== false && $value !== null) {
                $html .= sprintf(' %s="%s"', $name, $this->escape((string) $value));
            }
        }

        return $html;
    }

    private function identity(string $name): array
    {
        $hasError = isset($this->errors[$name]);

        return [
            'id' => "field-$name",
            'name' => $name,
            'aria-invalid' => $hasError ? 'true' : null,
            'aria-describedby' => $hasError ? "error-$name" : null,
        ];
    }

    private function error(string $name): string
    {
        $message = $this->errors[$name] ?? null;
        if ($message === null) {
            return '';
        }
        $attributes = $this->attributes(['class' => 'error', 'id' => "error-$name"]);

        return "<p$attributes>" . $this->escape($message) . '</p>';
    }

    private function row(string $name, string $label, string $control): string
    {
        return sprintf(
            '<div class="row"><label%s>%s</label>%s%s</div>',
            $this->attributes(['for' => "field-$name"]),
            $this->escape($label),
            $control,
            $this->error($name),
        );
    }

    private function input(string $name, string $label, array $extra): string
    {
        $attributes = $this->attributes($extra + $this->identity($name));

        return $this->row($name, $label, "<input$attributes>");
    }

    public function text(string $name, string $label, int $maxLength = 255): string
    {
        return $this->input($name, $label, [
            'type' => 'text',
            'maxlength' => $maxLength,
            'value' => $this->value($name),
        ]);
    }

    public function email(string $name, string $label): string
    {
        return $this->input($name, $label, [
            'type' => 'email',
            'autocomplete' => 'email',
            'value' => $this->value($name),
        ]);
    }

    public function number(string $name, string $label, int $min, int $max): string
    {
        return $this->input($name, $label, [
            'type' => 'number',
            'min' => $min,
            'max' => $max,
            'value' => $this->value($name),
        ]);
    }

    public function date(string $name, string $label): string
    {
        return $this->input($name, $label, [
            'type' => 'date',
            'value' => $this->value($name),
        ]);
    }

    public function checkbox(string $name, string $label): string
    {
        return $this->input($name, $label, [
            'type' => 'checkbox',
            'value' => '1',
            'checked' => $this->value($name) === '1',
        ]);
    }

    public function textarea(string $name, string $label, int $rows = 6): string
    {
        $attributes = $this->attributes(['rows' => $rows] + $this->identity($name));
        $content = $this->value($name);

        return $this->row($name, $label, "<textarea$attributes>\n$content</textarea>");
    }

    public function select(string $name, string $label, array $choices): string
    {
        $current = $this->value($name);
        $options = '';
        foreach ($choices as $value => $text) {
            $options .= sprintf(
                '<option%s>%s</option>',
                $this->attributes(['value' => $value, 'selected' => (string) $value === $current]),
                $this->escape($text),
            );
        }
        $attributes = $this->attributes($this->identity($name));

        return $this->row($name, $label, "<select$attributes>$options</select>");
    }

    public function time(string $name, string $label, int $stepMinutes = 15): string
    {
        return $this->input($name, $label, [
            'type' => 'time',
            'step' => $stepMinutes * 60,
            'value' => $this->value($name),
        ]);
    }

    public function url(string $name, string $label): string
    {
        return $this->input($name, $label, [
            'type' => 'url',
            'placeholder' => 'https://',
            'value' => $this->value($name),
        ]);
    }

    public function summary(): string
    {
        $items = '';
        foreach ($this->errors as $name => $message) {
            $link = $this->attributes(['href' => "#field-$name"]);
            $items .= "<li><a$link>" . $this->escape($message) . '</a></li>';
        }

        return $items === '' ? '' : "<ul class=\"errors\" role=\"alert\">$items</ul>";
    }

    public function open(string $action, string $csrfToken): string
    {
        return sprintf(
            '<form%s><input%s>',
            $this->attributes(['method' => 'post', 'action' => $action]),
            $this->attributes(['type' => 'hidden', 'name' => 'csrf', 'value' => $csrfToken]),
        );
    }

    public function close(string $buttonText): string
    {
        return '<button type="submit">' . $this->escape($buttonText) . '</button></form>';
    }
}
