<?php

declare(strict_types=1);

function form_escape(string $text): string
{
    return htmlspecialchars($text, ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8');
}

function form_value(array $form, string $name): string
{
    $value = $form['values'][$name] ?? '';

    return is_scalar($value) ? (string) $value : '';
}

function form_attributes(array $attributes): string
{
    $html = '';
    foreach ($attributes as $name => $value) {
        if ($value === true) {
            $html .= " $name";
        } elseif ($value !== false && $value !== null) {
            $html .= sprintf(' %s="%s"', $name, form_escape((string) $value));
        }
    }

    return $html;
}

function form_identity(array $form, string $name): array
{
    $hasError = isset($form['errors'][$name]);

    return [
        'id' => "field-$name",
        'name' => $name,
        'aria-invalid' => $hasError ? 'true' : null,
        'aria-describedby' => $hasError ? "error-$name" : null,
    ];
}

function form_error(array $form, string $name): string
{
    $message = $form['errors'][$name] ?? null;
    if ($message === null) {
        return '';
    }
    $attributes = form_attributes(['class' => 'error', 'id' => "error-$name"]);

    return "<p$attributes>" . form_escape($message) . '</p>';
}

function form_row(array $form, string $name, string $label, string $control): string
{
    return sprintf(
        '<div class="row"><label%s>%s</label>%s%s</div>',
        form_attributes(['for' => "field-$name"]),
        form_escape($label),
        $control,
        form_error($form, $name),
    );
}

function form_input(array $form, string $name, string $label, array $extra): string
{
    $attributes = form_attributes($extra + form_identity($form, $name));

    return form_row($form, $name, $label, "<input$attributes>");
}

function form_text(array $form, string $name, string $label, int $maxLength = 255): string
{
    return form_input($form, $name, $label, [
        'type' => 'text',
        'maxlength' => $maxLength,
        'value' => form_value($form, $name),
    ]);
}

function form_email(array $form, string $name, string $label): string
{
    return form_input($form, $name, $label, [
        'type' => 'email',
        'autocomplete' => 'email',
        'value' => form_value($form, $name),
    ]);
}

function form_number(array $form, string $name, string $label, int $min, int $max): string
{
    return form_input($form, $name, $label, [
        'type' => 'number',
        'min' => $min,
        'max' => $max,
        'value' => form_value($form, $name),
    ]);
}

function form_date(array $form, string $name, string $label): string
{
    return form_input($form, $name, $label, [
        'type' => 'date',
        'value' => form_value($form, $name),
    ]);
}

function form_checkbox(array $form, string $name, string $label): string
{
    return form_input($form, $name, $label, [
        'type' => 'checkbox',
        'value' => '1',
        'checked' => form_value($form, $name) === '1',
    ]);
}

function form_textarea(array $form, string $name, string $label, int $rows = 6): string
{
    $attributes = form_attributes(['rows' => $rows] + form_identity($form, $name));
    $content = form_escape(form_value($form, $name));

    return form_row($form, $name, $label, "<textarea$attributes>\n$content</textarea>");
}

function form_select(array $form, string $name, string $label, array $choices): string
{
    $current = form_value($form, $name);
    $options = '';
    foreach ($choices as $value => $text) {
        $options .= sprintf(
            '<option%s>%s</option>',
            form_attributes(['value' => $value, 'selected' => (string) $value === $current]),
            form_escape($text),
        );
    }
    $attributes = form_attributes(form_identity($form, $name));

    return form_row($form, $name, $label, "<select$attributes>$options</select>");
}

function form_time(array $form, string $name, string $label, int $stepMinutes = 15): string
{
    return form_input($form, $name, $label, [
        'type' => 'time',
        'step' => $stepMinutes * 60,
        'value' => form_value($form, $name),
    ]);
}

function form_url(array $form, string $name, string $label): string
{
    return form_input($form, $name, $label, [
        'type' => 'url',
        'placeholder' => 'https://',
        'value' => form_value($form, $name),
    ]);
}

function form_summary(array $form): string
{
    $items = '';
    foreach ($form['errors'] as $name => $message) {
        $link = form_attributes(['href' => "#field-$name"]);
        $items .= "<li><a$link>" . form_escape($message) . '</a></li>';
    }

    return $items === '' ? '' : "<ul class=\"errors\" role=\"alert\">$items</ul>";
}

function form_open(string $action, string $csrfToken): string
{
    return sprintf(
        '<form%s><input%s>',
        form_attributes(['method' => 'post', 'action' => $action]),
        form_attributes(['type' => 'hidden', 'name' => 'csrf', 'value' => $csrfToken]),
    );
}

function form_close(string $buttonText): string
{
    return '<button type="submit">' . form_escape($buttonText) . '</button></form>';
}
